#include "retouch.wgsl"

fn retouch(color: vec3f, at: vec2i) -> vec3f {
  let radius = length((vec2f(at) - params.center) * params.scale);
  let t = saturate((radius - params.midpoint) * params.sharpness + 0.5);
  let goal = select(max(color, vec3f(1)), vec3f(), params.amount > 0);
  return color + (goal - color) * (abs(params.amount) * t * t * (3 - 2 * t));
}
