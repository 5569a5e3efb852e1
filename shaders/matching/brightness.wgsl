// For pixels of `src`, with white at 1.
#include "../histogram/luma.wgsl"

fn color_of(pixel: src_Pixel) -> vec3f {
  let color = vec3f(pixel.rgb) / f32(src_WHITE);
  return select(color, color.rrr, src_CHANNELS < 3);
}

fn opacity_of(pixel: src_Pixel) -> f32 {
  return select(1, saturate(f32(pixel.a) / f32(src_WHITE)), src_ALPHA);
}

fn brightness(color: vec3f) -> f32 {
  return dot(color, vec3f(LUMA_WEIGHTS) / (1 << 15));
}
