// The first round searches whole rows for a few anchors. Each later one finds those between the ones that are known.
#include "distance-across.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let spacing = params.first_spacing >> (round_number() * countTrailingZeros(u32(RADIX)));
  let at = vec2i(i32(id.x) * spacing, run_origin(id).y);
  if (past_tile(at) || (round_number() > 0 && id.x % RADIX == 0)) {
    return;
  }
  // No column further off than the zero in the pixel's own can have a nearer one.
  let reach = i32(sqrt(f32(heights[quad_index(at.x / 4, at.y)][at.x % 4]))) + 1;
  let allowed = select(between_anchors(at, spacing * RADIX), vec2i(0, tile_end().x - 1), round_number() == 0);
  let range = clamp(allowed, vec2i(at.x - reach), vec2i(at.x + reach));

  var least = FAR;
  var nearest = range.x;
  for (var quad = range.x / 4; quad <= range.y / 4; quad++) {
    let columns = columns_of(quad);
    let squares = squared_distances(columns - at.x, heights[quad_index(quad, at.y)]);
    for (var i = 0; i < 4; i++) {
      nearest = select(nearest, columns[i], squares[i] < least);
      least = min(least, squares[i]);
    }
  }
  anchors[anchor_index(at)] = nearest;
}
