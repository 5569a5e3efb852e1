#include "retouch.wgsl"

fn retouch(color: vec3f, at: vec2i) -> vec3f {
  let bounds = fine_at(vec2i());
  var ends = bounds.xy * 257;
  if (src_DEPTH != 0) {
    let outer = coarse_at(vec2i());
    let bin_width = outer.y - outer.x + 1;
    ends = outer.x * 256 + bounds.xy * bin_width + vec2i(0, bin_width - 1);
  }
  let span = ends.y - ends.x;
  let stretched = saturate((color * 65535 - f32(ends.x)) / f32(span)) + (color - saturate(color));
  return select(stretched, color, bounds.z == 0 || span == 65535);
}
