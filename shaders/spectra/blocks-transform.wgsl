#include "./blocks.wgsl"
#include "./fft.wgsl"

// One of the four sweeps of a correlation by blocks, in place. The includer defines `kernel_value` and `image_value`.

const FORWARD_ACROSS = 0;
const FORWARD_DOWN = 1;
// The inverse is a forward transform of the conjugate, so results are left as their conjugates.
const BACK_DOWN = 2;
const BACK_ACROSS = 3;

// Zero past what the results need, where `image_value` may not be asked.
fn block_value(at: vec2i, channel: i32) -> f32 {
  if (any(at >= params.extent)) {
    return 0;
  }
  return image_value(at, channel);
}

fn first_value(plane: i32, origin: vec2i, channel: i32, at: vec2i) -> vec2f {
  if (plane >= params.kernels) {
    return vec2f(block_value(origin + at, channel), block_value(origin + at + vec2i(params.results.x, 0), channel));
  }
  if (any(at >= params.size)) {
    return vec2f();
  }
  return vec2f(kernel_value(at, plane) / f32(params.block.x * params.block.y), 0);
}

// As bits, magnitudes are ordered with NaN above them all.
fn magnitude_bits(value: vec2f) -> u32 {
  let bits = bitcast<vec2u>(value) & vec2u(0x7fffffff);
  return max(bits.x, bits.y);
}

// All threads call this. A few speak for the rest, since a whole plane contends for one word.
fn raise_peak(index: i32, thread: u32, bits: u32) {
  const SPEAKERS = 4u;
  workgroupBarrier();
  // Halved, so that the bits are those of a finite number.
  held[thread].x = bitcast<f32>(bits >> 1);
  workgroupBarrier();
  if (thread < SPEAKERS) {
    var most = 0.0;
    for (var i = 0u; i < GROUP_X / SPEAKERS; i++) {
      most = max(most, held[i * SPEAKERS + thread].x);
    }
    atomicMax(&peaks[index], bitcast<u32>(most) << 1);
  }
}

@compute @workgroup_size(GROUP_X)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let sweep = params.sweep;
  let is_down = sweep == FORWARD_DOWN || sweep == BACK_DOWN;
  let plane = i32(group.y) + select(0, params.kernels, sweep >= BACK_DOWN);
  let pair = (plane - params.kernels) / params.channels;
  let channel = (plane - params.kernels) % params.channels;
  let origin = (first_pair() + vec2i(pair % pairs_across(), pair / pairs_across())) * pair_size();
  let share = share_of(thread, is_down);
  let along = vec2i(i32(!is_down), i32(is_down));
  let start = i32(group.x * params.batch + share.sequence) * along.yx;

  var peak = 0u;
  for (var i = share.first; i < params.length; i += share.step) {
    let at = start + i32(i) * along;
    var value = vec2f();
    if (sweep == FORWARD_ACROSS) {
      value = first_value(plane, origin, channel, at);
      peak = max(peak, magnitude_bits(value));
    } else {
      value = planes[plane_index(plane, at)];
    }
    if (sweep == BACK_DOWN) {
      value = times(conjugate(value), planes[plane_index(min(channel, params.kernels - 1), at)]);
    }
    hold(share.sequence, i, value);
  }
  transform(thread);
  for (var i = share.first; i < params.length; i += share.step) {
    let value = transformed(share.sequence, i);
    planes[plane_index(plane, start + i32(i) * along)] = value;
    if (sweep == BACK_ACROSS) {
      peak = max(peak, magnitude_bits(value));
    }
  }
  if (!is_down) {
    raise_peak(peak_index(plane, sweep == BACK_ACROSS), thread, peak);
  }
}
