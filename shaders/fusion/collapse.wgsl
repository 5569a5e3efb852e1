// Lays one level's blended detail over the result of the coarser levels.
#include "doubled.wgsl"

override IS_FINEST: bool;

fn map(detail: detail_Pixel, at: vec2i) -> dst_Pixel {
  let base = doubled(at);
  if (!dst_ALPHA) {
    return base + detail;
  }
  let color = base.rgb + detail.rgb / select(detail.a, 1, IS_FINEST);
  return select(vec4f(), vec4f(color, detail.a), detail.a > 0);
}
