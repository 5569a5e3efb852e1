#include "brightness.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_saturate(vec4f(255 * brightness(color_of(src)) * opacity_of(src)));
}
