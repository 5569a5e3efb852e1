// `pyrDown` of a shot and of its share at once, from the shot's own depth, so that no full-size copy is made in floats.
#include "../lib/alpha.wgsl"

// 1 4 6 4 1, over 16.
fn tap(offset: i32) -> f32 {
  return select(select(0.0625, 0.25, abs(offset) == 1), 0.375, offset == 0);
}

fn map(at: vec2i) -> Results {
  var colors = vec4f();
  var shares = vec4f();
  for (var dy = -2; dy <= 2; dy++) {
    for (var dx = -2; dx <= 2; dx++) {
      let place = 2 * at + vec2i(dx, dy);
      var color = vec4f(shot_sample(place));
      if (shot_TRANSLUCENT) {
        color = select(vec4f(), premultiply(color, shot_WHITE), color.a > 0);
      }
      colors += tap(dx) * tap(dy) * color;
      shares += tap(dx) * tap(dy) * weight_sample(place);
    }
  }
  if (shot_TRANSLUCENT) {
    colors = unpremultiply(colors, shot_WHITE);
  }
  return Results(colors / shot_WHITE, shares);
}
