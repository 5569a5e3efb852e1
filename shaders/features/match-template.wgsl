// A thread scores four windows across, as the lanes of a vector, in each of ROWS rows.

// Each window's mean is taken off.
override CENTRED: bool;
// The channels that are compared.
override COLORS: i32;
// Scores by squared differences, not by products.
override SQUARED: bool;
// Scales scores to at most 1.
override NORMED: bool;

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

// OpenCV's rules. `energy` is the window's sum of squares about its mean for ccoeff, and `raw` about zero.
fn normalise(score: vec4f, energy: vec4f, raw: vec4f) -> vec4f {
  let own = taps_at(vec2i(0, taps_size().y - 1)).x;
  if (CENTRED && own < 2.2e-16 * f32(params.size.x * params.size.y)) {
    return vec4f(1);
  }
  let bound = select(sqrt(energy) * sqrt(own), vec4f(), energy <= min(vec4f(0.5), 1.1920929e-6 * raw));
  return select(vec4f(f32(SQUARED)), clamp(score / bound, vec4f(-1), vec4f(1)), abs(score) < 1.125 * bound);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // Rows are grouped from the top of the image, so that tiling changes no rounding.
  let at = run_origin(id) & vec2i(-1, -ROWS);
  if (past_tile(at)) {
    return;
  }
  let size = params.size;
  let area = f32(size.x * size.y);
  var scores = mat4x4f();
  var energies = mat4x4f();
  var raws = mat4x4f();
  for (var channel = 0; channel < COLORS; channel++) {
    // Values are measured from the mean of a row that all the windows share, so little cancels later.
    var level = vec4f();
    if (CENTRED) {
      level = row_means(at + vec2i(0, ROWS - 1), channel);
    }
    var sums = mat4x4f();
    var squares = mat4x4f();
    for (var y = 0; y < size.y + ROWS - 1; y++) {
      let row = at + vec2i(0, y);
      var values = start_row(row, channel);
      var row_scores = mat4x4f();
      var row_sum = vec4f();
      var row_squares = vec4f();
      for (var x = 0; x < size.x; x++) {
        values = slide(values, row, x, channel);
        let taps = taps_at(vec2i(x, y + channel * (size.y + 3)));
        let value = values - level;
        row_sum += value;
        row_squares += value * value;
        for (var k = 0; k < ROWS; k++) {
          let difference = value - taps[k];
          row_scores[k] += select(value * taps[k], difference * difference, SQUARED);
        }
      }
      for (var k = 0; k < ROWS; k++) {
        if (u32(y - k) < u32(size.y)) {
          scores[k] += row_scores[k];
          sums[k] += row_sum;
          squares[k] += row_squares;
        }
      }
    }
    for (var k = 0; k < ROWS; k++) {
      energies[k] += squares[k] - select(vec4f(), sums[k] * sums[k] / area, CENTRED);
      raws[k] += squares[k] + level * (2 * sums[k] + level * area);
    }
  }
  for (var k = 0; k < ROWS; k++) {
    let score = select(scores[k], normalise(scores[k], energies[k], raws[k]), NORMED);
    if (at.y + k >= tile_start().y) {
      store(at + vec2i(0, k), dst_Run(score.xxxx, score.yyyy, score.zzzz, score.wwww));
    }
  }
}
