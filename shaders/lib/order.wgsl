// Comparisons that mean the same on every GPU. A compiler may assume that there is no NaN or infinity, and a GPU
// may take a subnormal for zero, so floats are compared by their bits.

fn is_nan(bits: vec4u) -> vec4<bool> {
  return (bits & vec4u(0x7fffffff)) > vec4u(0x7f800000);
}

// Integers that are ordered as the values are. The two zeros rank alike, and NaN lies beyond the infinities.
fn rank_of(bits: vec4u, is_float: bool) -> vec4i {
  let magnitude = vec4i(bits & vec4u(0x7fffffff));
  return select(vec4i(bits), select(magnitude, -magnitude, bits > vec4u(0x7fffffff)), is_float);
}

// All false where either value is NaN.
struct Order {
  less: vec4<bool>,
  equal: vec4<bool>,
  greater: vec4<bool>,
}

fn order_of(a: vec4u, b: vec4u, is_float: bool) -> Order {
  let numbers = !(vec4(is_float) & (is_nan(a) | is_nan(b)));
  let first = rank_of(a, is_float);
  let second = rank_of(b, is_float);
  return Order(numbers & (first < second), numbers & (first == second), numbers & (first > second));
}
