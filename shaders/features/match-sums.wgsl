#include "./match-slide.wgsl"
#include "./match-windows.wgsl"

// A thread's scores, by direct sums.
fn summed_scores(at: vec2i) -> mat4x4f {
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
  let own = taps_at(vec2i(0, taps_size().y - 1)).x;
  for (var k = 0; k < ROWS; k++) {
    scores[k] = select(scores[k], normalise(scores[k], energies[k], raws[k], own), NORMED);
  }
  return scores;
}
