// Level 0 is the frames themselves. The others lie one after another in `pyramid`, with both frames in each word:
// the previous one in the low half.

struct Level {
  number: u32,
  start: i32,
  size: vec2i,
}

fn level_of(number: u32) -> Level {
  var level = Level(0, 0, prev_size());
  while (level.number < number) {
    let start = level.start + select(level.size.x * level.size.y, 0, level.number == 0);
    level = Level(level.number + 1, start, (level.size + 1) / 2);
  }
  return level;
}

// Pixels are handled four at a time, so that their loads share one branch and are in flight together.

fn reflected(positions: vec4i, side: i32) -> vec4i {
  var inside = positions;
  if (any(vec4u(positions) >= vec4u(u32(side)))) {
    for (var i = 0; i < 4; i++) {
      inside[i] = fold(positions[i], side, BORDER_REFLECT101);
    }
  }
  return inside;
}

fn pairs_at(level: Level, x: vec4i, y: vec4i) -> vec4u {
  let index = level.start + y * level.size.x + x;
  return vec4u(pyramid[index.x], pyramid[index.y], pyramid[index.z], pyramid[index.w]);
}

// These two take pixels inside the level.
fn prev_greys(level: Level, x: vec4i, y: vec4i) -> vec4i {
  if (level.number > 0) {
    return vec4i(pairs_at(level, x, y) & vec4u(0xffff));
  }
  var greys = vec4i();
  for (var i = 0; i < 4; i++) {
    greys[i] = prev_at(vec2i(x[i], y[i])).x;
  }
  return greys;
}

fn next_greys(level: Level, x: vec4i, y: vec4i) -> vec4i {
  if (level.number > 0) {
    return vec4i(pairs_at(level, x, y) >> vec4u(16));
  }
  var greys = vec4i();
  for (var i = 0; i < 4; i++) {
    greys[i] = next_at(vec2i(x[i], y[i])).x;
  }
  return greys;
}
