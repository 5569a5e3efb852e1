#include "operand.wgsl"

// The index in COMPARISONS.
override OPERATION: i32;

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  let other = select(operand(b), params.scalar, SCALAR);
  let unequal = select(select(a > other, a < other, OPERATION < 4), vec4(OPERATION == 1), OPERATION < 2);
  return select(vec4i(unequal), params.when_equal, a == other) * 255;
}
