#include "./blocks.wgsl"

// Rounding errors are spread over a whole block. The largest are about half of this share of its scale.
const BLOCK_ROUNDING = 6e-7;

struct Estimate {
  value: f32,
  // How far off the value may be. Not finite if the block holds a value that is not.
  error: f32,
}

// One channel's correlation at a place in the tile. `norm` is the root of the kernel's sum of squares.
fn correlation_at(at: vec2i, channel: i32, norm: f32) -> Estimate {
  let pair = at / pair_size() - first_pair();
  let plane = params.kernels + (pair.y * pairs_across() + pair.x) * params.channels + channel;
  let place = at % pair_size();
  let is_second = place.x >= params.results.x;
  let both = planes[plane_index(plane, place - vec2i(select(0, params.results.x, is_second), 0))];
  let scale = norm * peaks[peak_index(plane, false)] + peaks[peak_index(plane, true)];
  return Estimate(select(both.x, -both.y, is_second), BLOCK_ROUNDING * scale);
}

// As the transforms found it.
fn kernel_sum(kernel: i32) -> f32 {
  return planes[plane_index(kernel, vec2i())].x * f32(params.block.x * params.block.y);
}
