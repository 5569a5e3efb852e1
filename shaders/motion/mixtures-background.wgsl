#include "mixtures.wgsl"

fn map(at: vec2i) -> dst_Pixel {
  let count = i32(plane_at(at, COUNT_PLANE));
  var sum = vec4f();
  var total = 0f;
  for (var index = 0; index < count && total <= params.background_ratio; index++) {
    let mode = mode_at(at, index);
    sum += mode.weight * mode.mean;
    total += mode.weight;
  }
  var color = select(vec4f(), sum / total, total > 0);
  if (dst_ALPHA) {
    color.a = select(0, dst_WHITE, count > 0);
  }
  return dst_saturate(color);
}
