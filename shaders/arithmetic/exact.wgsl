#include "operand.wgsl"
#include "../lib/order.wgsl"

const ADD = 0;
const SUBTRACT = 1;
const ABSDIFF = 2;
const MIN = 3;
const MAX = 4;
const BITWISE_AND = 5;
const BITWISE_OR = 6;
const BITWISE_XOR = 7;
const BITWISE_NOT = 8;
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
    case ADD: { value = a + other; }
    case SUBTRACT: { value = a - other; }
    case ABSDIFF: { value = abs(a - other); }
    case MIN: { return select(a, other, order.greater | lacks_a); }
    case MAX: { return select(a, other, order.less | lacks_a); }
    case BITWISE_AND: { return bitcast<dst_Pixel>(a_bits & b_bits); }
    case BITWISE_OR: { return bitcast<dst_Pixel>(a_bits | b_bits); }
    case BITWISE_XOR: { return bitcast<dst_Pixel>(a_bits ^ b_bits); }
    default: { return bitcast<dst_Pixel>(a_bits ^ vec4i(select(-1, dst_MAX, dst_MIN == 0))); }
  }
  if (dst_FLOAT) {
    return value;
  }
  return dst_clamp(vec4i(value));
}
