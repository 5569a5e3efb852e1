#include "operand.wgsl"
#include "../lib/order.wgsl"

// The index in EXACT_OPS.
override OPERATION: i32;

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  let other = select(operand(b), params.scalar, SCALAR);
  let a_bits = bitcast<vec4i>(a);
  let b_bits = bitcast<vec4i>(other);
  // Beside NaN, the other value is both the lesser and the greater.
  let order = order_of(bitcast<vec4u>(a), bitcast<vec4u>(other), a_FLOAT);
  let lacks_a = vec4(a_FLOAT) & is_nan(bitcast<vec4u>(a));
  var value: a_Pixel;
  switch (OPERATION) {
    case 0: { value = a + other; }
    case 1: { value = a - other; }
    case 2: { value = abs(a - other); }
    case 3: { return select(a, other, order.greater | lacks_a); }
    case 4: { return select(a, other, order.less | lacks_a); }
    case 5: { return bitcast<dst_Pixel>(a_bits & b_bits); }
    case 6: { return bitcast<dst_Pixel>(a_bits | b_bits); }
    case 7: { return bitcast<dst_Pixel>(a_bits ^ b_bits); }
    default: { return bitcast<dst_Pixel>(a_bits ^ vec4i(select(-1, dst_MAX, dst_MIN == 0))); }
  }
  if (dst_FLOAT) {
    return value;
  }
  return dst_clamp(vec4i(value));
}
