#include "farneback-shrink.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = tile_start().x + i32(id.x);
  let row = first_row() + i32(id.y);
  if (x >= tile_end().x || row > last_row()) {
    return;
  }
  let place = between(x, params.ratio.x, prev_size().x);
  let y = fold(row, prev_size().y, prev_BORDER);
  var sum = vec2f();
  for (var offset = -params.reach; offset <= params.reach + 1; offset++) {
    let at = vec2i(fold(place.first + offset, prev_size().x, prev_BORDER), y);
    sum += weight_of(offset, place) * vec2f(vec2i(prev_at(at).x, next_at(at).x));
  }
  narrowed[narrowed_index(x, row)] = sum;
}
