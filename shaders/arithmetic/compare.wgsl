#include "operand.wgsl"
#include "../lib/order.wgsl"

// The index in COMPARISONS.
override OPERATION: i32;

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  let other = select(operand(b), params.scalar, SCALAR);
  let order = order_of(bitcast<vec4u>(a), bitcast<vec4u>(other), a_FLOAT);
  let unequal = select(select(order.greater, order.less, OPERATION < 4), vec4(OPERATION == 1), OPERATION < 2);
  return select(vec4i(unequal), params.when_equal, order.equal) * 255;
}
