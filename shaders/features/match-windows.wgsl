// A thread scores four windows across, as the lanes of a vector, in each of ROWS rows.

// Each window's mean is taken off.
override CENTRED: bool;
// The channels that are compared.
override COLORS: i32;
// Scores by squared differences, not by products.
override SQUARED: bool;
// Scales scores to at most 1.
override NORMED: bool;

// OpenCV's rules. `energy` is the window's sum of squares about its mean for ccoeff, and `raw` about zero. `own` is
// the template's `energy`.
fn normalise(score: vec4f, energy: vec4f, raw: vec4f, own: f32) -> vec4f {
  if (CENTRED && own < 2.2e-16 * f32(params.size.x * params.size.y)) {
    return vec4f(1);
  }
  let bound = select(sqrt(energy) * sqrt(own), vec4f(), energy <= min(vec4f(0.5), 1.1920929e-6 * raw));
  return select(vec4f(f32(SQUARED)), clamp(score / bound, vec4f(-1), vec4f(1)), abs(score) < 1.125 * bound);
}

// Rows are grouped from the top of the image, so that tiling changes no rounding.
fn first_window(id: vec3u) -> vec2i {
  return run_origin(id) & vec2i(-1, -ROWS);
}

fn store_scores(at: vec2i, scores: mat4x4f) {
  for (var k = 0; k < ROWS; k++) {
    let score = scores[k];
    if (at.y + k >= tile_start().y) {
      store(at + vec2i(0, k), dst_Run(score.xxxx, score.yyyy, score.zzzz, score.wwww));
    }
  }
}
