#include "angles.wgsl"
#include "operand.wgsl"

fn map(a: a_Pixel, b: b_Pixel, at: vec2i) -> Results {
  let angle = vec4f(operand(b));
  return Results(vec4f(a) * sine(angle, 1), vec4f(a) * sine(angle, 0));
}
