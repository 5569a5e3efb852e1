// The levels of a pyramid lie one below another in one image; see pyramid.ts.

struct Level {
  index: u32,
  top: i32,
  size: vec2i,
}

fn level_at(row: i32) -> Level {
  var index = 0u;
  // The table ends with an entry below the last row.
  while (row >= levels[index + 1].x) {
    index++;
  }
  return Level(index, levels[index].x, levels[index].yz);
}

// Where the centre of a pixel of the stack lies in an image of `size`.
fn place_in(size: vec2i, level: Level, at: vec2i) -> vec2f {
  return (vec2f(at - vec2i(0, level.top)) + 0.5) * (vec2f(size) / vec2f(level.size)) - 0.5;
}
