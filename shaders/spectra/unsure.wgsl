// An estimate that cannot be trusted is marked with this value, and a direct sum then takes its place.
const UNSURE = -3e38;

fn is_unsure(estimate: vec4f) -> vec4<bool> {
  return estimate == vec4f(UNSURE);
}

// By the bits, since a compiler may assume that it is true.
fn is_finite(value: vec4f) -> vec4<bool> {
  return (bitcast<vec4u>(value) & vec4u(0x7fffffff)) < vec4u(0x7f800000);
}
