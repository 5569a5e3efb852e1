#include "farneback-shrink.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let place = between(at.y, params.ratio.y, prev_size().y);
  var sum = vec2f();
  for (var offset = -params.reach; offset <= params.reach + 1; offset++) {
    sum += weight_of(offset, place) * narrowed[narrowed_index(at.x, place.first + offset)];
  }
  // Integers count sixteenths.
  store(at, dst_Run(dst_saturate(vec4f(sum, 0, 0) * select(16f, 1, dst_FLOAT))));
}
