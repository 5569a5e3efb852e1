#include "retouch.wgsl"

// `knots` holds (in, out, slope) for the red, green, blue and shared curves. One with none changes nothing.
fn follow(curve: i32, value: f32) -> f32 {
  var left = params.starts[curve];
  var right = params.ends[curve] - 1;
  if (right < left) {
    return value;
  }
  let beyond = (value - saturate(value)) * (knots[right].y - knots[left].y);
  while (right - left > 1) {
    let middle = (left + right) >> 1;
    if (value < knots[middle].x) {
      right = middle;
    } else {
      left = middle;
    }
  }
  let a = knots[left];
  let b = knots[right];
  let span = b - a;
  let t = saturate((value - a.x) / span.x);
  return a.y + t * (t * (3 - 2 * t) * span.y + span.x * (1 - t) * (a.z * (1 - t) - b.z * t)) + beyond;
}

fn retouch(color: vec3f, at: vec2i) -> vec3f {
  return vec3f(follow(3, follow(0, color.r)), follow(3, follow(1, color.g)), follow(3, follow(2, color.b)));
}
