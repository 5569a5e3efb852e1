#include "../lib/f64.wgsl"
#include "scaled-operation.wgsl"
// scaled.wgsl in doubles, because f32 cannot hold an i32.

// Each round corrects the quotient by its remainder, and gains about 22 bits.
fn divided(dividend: vec2u, divisor: vec2u) -> vec2u {
  let narrow = bitcast<f32>(f64_to_f32_bits(divisor));
  let reciprocal = f64_from_f32_bits(bitcast<u32>(select(1 / narrow, 0, narrow == 0)));
  var quotient = vec2u();
  for (var i = 0; i < 4; i++) {
    let remainder = f64_add(dividend, f64_multiply(quotient, divisor) ^ vec2u(0, F64_SIGN));
    quotient = f64_add(quotient, f64_multiply(remainder, reciprocal));
  }
  // The last bit may be out, which must not decide a tie.
  return u64_add(quotient, vec2u(4, 0)) & ~vec2u(7, 0);
}

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  var result = vec4i();
  for (var channel = 0; channel < dst_CHANNELS; channel++) {
    let pair = params.scalar[channel / 2];
    let other = select(f64_from_i32(operand(b)[channel]), select(pair.xy, pair.zw, (channel & 1) == 1), SCALAR);
    var value = f64_multiply(f64_from_i32(a[channel]), params.factors[0].xy);
    if (OPERATION == MULTIPLY) {
      value = f64_multiply(value, other);
    } else if (OPERATION == DIVIDE) {
      value = divided(value, other);
    } else {
      value = f64_add(f64_add(value, f64_multiply(other, params.factors[0].zw)), params.factors[1].xy);
    }
    result[channel] = f64_to_i32(value);
  }
  return result;
}
