// Each pixel of a frame has a mixture of Gaussians, its modes, with the weightiest first. A row of the frame is
// PLANES rows of `mixtures`, so that neighbouring threads read neighbouring words.

const MODES;
const COLORS;

const COUNT_PLANE = 0;
// The mask's value for the latest frame.
const LABEL_PLANE = 1;
// Then each mode's weight, variance and mean. Those past the count are neither written nor read.
const FIRST_MODE_PLANE = 2;
const MODE_PLANES = 2 + COLORS;
const PLANES = FIRST_MODE_PLANE + MODES * MODE_PLANES;

struct Mode {
  weight: f32,
  variance: f32,
  mean: vec4f,
}

fn in_plane(at: vec2i, plane: i32) -> vec2i {
  return vec2i(at.x, at.y * PLANES + plane);
}

fn plane_at(at: vec2i, plane: i32) -> f32 {
  return mixtures_at(in_plane(at, plane)).x;
}

fn mode_at(at: vec2i, index: i32) -> Mode {
  let first = FIRST_MODE_PLANE + index * MODE_PLANES;
  var mean = vec4f();
  for (var color = 0; color < COLORS; color++) {
    mean[color] = plane_at(at, first + 2 + color);
  }
  return Mode(plane_at(at, first), plane_at(at, first + 1), mean);
}
