#include "operand.wgsl"
#include "../lib/order.wgsl"

const EQUAL = 0;
const UNEQUAL = 1;
const LESS = 2;
const AT_MOST = 3;
const GREATER = 4;
const AT_LEAST = 5;
override OPERATION: i32;

// What the comparison gives for values that differ. Equal ones get `params.when_equal`.
fn when_unequal(order: Order) -> vec4<bool> {
  switch (OPERATION) {
    case LESS, AT_MOST: { return order.less; }
    case GREATER, AT_LEAST: { return order.greater; }
    default: { return vec4(OPERATION == UNEQUAL); }
  }
}

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  let other = select(operand(b), params.scalar, SCALAR);
  let order = order_of(bitcast<vec4u>(a), bitcast<vec4u>(other), a_FLOAT);
  return select(vec4i(when_unequal(order)), params.when_equal, order.equal) * 255;
}
