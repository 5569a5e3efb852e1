#include "./complex.wgsl"

// The phase of a against b, as a number of size 1. It fades where either has no phase to speak of.
fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  const EPSILON = 1.1920929e-7;
  let sizes = max(vec2f(length(a.xy), length(b.xy)), vec2f(1e-18));
  // Capped, so that its square cannot overflow.
  let power = min(sizes.x * sizes.y, 1e6);
  let weight = power * power / (power * power + EPSILON);
  return vec4f(weight * times(a.xy / sizes.x, conjugate(b.xy / sizes.y)), 0, 0);
}
