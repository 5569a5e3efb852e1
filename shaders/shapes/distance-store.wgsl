#include "distance-across.wgsl"

const INFINITY_BITS = 0x7f800000u;

// The bits of the f32 nearest to the root of a whole number above 0. A GPU's own root may be a few steps out, so
// its 24-bit mantissa is put right in integers. The squares wrap round, but their difference is small.
fn root_bits(square: u32) -> u32 {
  let exponent = firstLeadingBit(square) / 2;
  let shift = 23 - exponent;
  let scaled = bitcast<i32>((square << shift) << shift);
  var mantissa = i32(sqrt(f32(square)) * f32(1u << shift));
  mantissa += i32(round(f32(scaled - mantissa * mantissa) / f32(2 * mantissa)));
  let excess = scaled - mantissa * mantissa;
  mantissa += i32(excess > mantissa) - i32(excess <= -mantissa);
  // The mantissa's leading bit adds the last 1 of the bias.
  return ((exponent + 126) << 23) + u32(mantissa);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let own = columns_of(at.x / 4);
  let range = between_anchors(at, RADIX);
  var least = vec4u(FAR);
  for (var quad = range.x / 4; quad <= range.y / 4; quad++) {
    let squared_heights = heights[quad_index(quad, at.y)];
    for (var i = 0; i < 4; i++) {
      least = min(least, squared_distances(4 * quad + i - own, vec4u(squared_heights[i])));
    }
  }
  var distances = dst_Run();
  for (var i = 0; i < RUN; i++) {
    let bits = select(root_bits(least[i]), 0, least[i] == 0);
    distances[i].x = bitcast<f32>(select(bits, INFINITY_BITS, least[i] == FAR));
  }
  store(at, distances);
}
