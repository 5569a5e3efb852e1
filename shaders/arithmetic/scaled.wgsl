#include "scaled-operation.wgsl"

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  let first = rounded_here(vec4f(a) * params.factors.x);
  let other = select(vec4f(operand(b)), params.scalar, SCALAR);
  if (OPERATION == MULTIPLY) {
    return dst_saturate(first * other);
  }
  if (OPERATION == ADD_WEIGHTED) {
    return dst_saturate(first + other * params.factors.y + params.factors.z);
  }
  var quotient = first / other;
  if (!dst_FLOAT) {
    // Division may be a few bits out, which must not decide a tie.
    let tie = floor(quotient) + 0.5;
    quotient = select(select(quotient, tie, tie * other == first), vec4f(), other == vec4f());
  }
  return dst_saturate(quotient);
}
