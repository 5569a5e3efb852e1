// Where a pixel falls on an axis `ratio` times as long, as a linear resize has it: `share` of the way from `first`
// to the pixel after.
struct Between {
  first: i32,
  share: f32,
}

fn between(position: i32, ratio: f32, length: i32) -> Between {
  let place = clamp((f32(position) + 0.5) * ratio - 0.5, 0, f32(length - 1));
  let first = i32(place);
  return Between(first, place - f32(first));
}
