#include "operand.wgsl"

// The index in EXACT_OPS.
override OPERATION: i32;

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> dst_Pixel {
  let other = select(operand(b), params.scalar, SCALAR);
  let a_bits = bitcast<vec4i>(a);
  let b_bits = bitcast<vec4i>(other);
  var value: a_Pixel;
  switch (OPERATION) {
    case 0: { value = a + other; }
    case 1: { value = a - other; }
    case 2: { value = abs(a - other); }
    case 3: { return min(a, other); }
    case 4: { return max(a, other); }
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
