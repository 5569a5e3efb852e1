// Slides along a row of four neighbouring windows, which are the lanes of a vector.

fn value_at(at: vec2i, channel: i32) -> f32 {
  return f32(src_at(at)[channel]);
}

// The four windows' first values in a row, but one step early.
fn start_row(at: vec2i, channel: i32) -> vec4f {
  return vec4f(0, value_at(at, channel), value_at(at + vec2i(1, 0), channel), value_at(at + vec2i(2, 0), channel));
}

fn slide(values: vec4f, at: vec2i, x: i32, channel: i32) -> vec4f {
  return vec4f(values.yzw, value_at(at + vec2i(x + 3, 0), channel));
}

// Each window's mean in one row: exact where the row is flat.
fn row_means(at: vec2i, channel: i32) -> vec4f {
  var values = slide(start_row(at, channel), at, 0, channel);
  let first = values;
  var sum = vec4f();
  for (var x = 1; x < params.size.x; x++) {
    values = slide(values, at, x, channel);
    sum += rounded_here(values - first);
  }
  return rounded_here(first + sum / f32(params.size.x));
}
