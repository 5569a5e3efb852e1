#include "to-space.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return to_space(srgb_to_linear(vec3f(src.rgb) * (1 / src_WHITE)), src);
}
