#include "operand.wgsl"

fn map(a: a_Pixel, b: b_Pixel, u: u_Pixel, v: v_Pixel, at: vec2i) -> dst_Pixel {
  let weights = vec2f(f32(u.x), f32(v.x));
  return dst_saturate((vec4f(a) * weights.x + vec4f(operand(b)) * weights.y) / (weights.x + weights.y + 1e-5));
}
