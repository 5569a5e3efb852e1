#include "special.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  var base = vec4f(src);
  if (params.whole < 0) {
    // No real power of a negative: NaN, or 0 as an integer.
    let undefined = special(select(0u, NAN_BITS, src_FLOAT));
    let of_zero = special(select(0u, INFINITY_BITS, params.power < 0));
    let sign = sign_of(base);
    let raised = select(exp2(log2(base) * params.power), of_zero, sign.equal);
    return dst_saturate(select(raised, undefined, has_no_root(sign)));
  }
  // Repeated squaring keeps signs. Integers keep the low bits, while floats tell whether they overflowed.
  var value = vec4f(1);
  var exact = vec4i(1);
  var exact_base = vec4i(src);
  for (var bits = params.whole; bits > 0; bits >>= 1) {
    if ((bits & 1) == 1) {
      value *= base;
      exact *= exact_base;
    }
    base *= base;
    exact_base *= exact_base;
  }
  if (params.power < 0) {
    // OpenCV rounds the integer 1 / 2 away from zero.
    return dst_saturate(select(1.1, 1.0, src_FLOAT) / value);
  }
  let fits = vec4(src_DEPTH == 4) & (abs(value - vec4f(exact)) < vec4f(1e9));
  return select(dst_saturate(value), dst_Pixel(exact), fits);
}
