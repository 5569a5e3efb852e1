// The including file defines `fn center(index: i32) -> vec4f`, and the step gives their number as `params.k`.

struct Nearest {
  index: i32,
  squared_distance: f32,
}

fn squared_distance(a: vec4f, b: vec4f) -> f32 {
  return dot(a - b, a - b);
}

// The first of them, if several are as near.
fn nearest_center(point: vec4f) -> Nearest {
  var nearest = Nearest(0, squared_distance(point, center(0)));
  for (var index = 1; index < params.k; index++) {
    let away = squared_distance(point, center(index));
    if (away < nearest.squared_distance) {
      nearest = Nearest(index, away);
    }
  }
  return nearest;
}
