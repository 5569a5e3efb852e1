#include "../lib/srgb.wgsl"

// Linear light as a pixel of the result's colour space. `params.matrix` has a row for each channel.
fn to_space(light: vec3f, src: src_Pixel) -> dst_Pixel {
  let mixed = light * mat3x3f(params.matrix[0].rgb, params.matrix[1].rgb, params.matrix[2].rgb);
  let alpha = select(1, f32(src.a) * (1 / src_WHITE), src_TRANSLUCENT);
  return dst_saturate(vec4f(linear_to_srgb(mixed), alpha) * dst_WHITE);
}
