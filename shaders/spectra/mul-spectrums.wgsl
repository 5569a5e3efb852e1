#include "./complex.wgsl"

// Takes the conjugate of `b`.
override CONJUGATE: bool;

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  return vec4f(times(a.xy, select(b.xy, conjugate(b.xy), CONJUGATE)), 0, 0);
}
