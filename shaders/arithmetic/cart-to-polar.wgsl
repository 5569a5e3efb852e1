#include "angles.wgsl"
#include "operand.wgsl"

// A result that nothing reads is never computed.
fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> Results {
  let x = vec4f(a);
  let y = vec4f(operand(b));
  return Results(sqrt(rounded_here(x * x) + rounded_here(y * y)), angle_of(x, y));
}
