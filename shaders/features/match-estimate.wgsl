#include "../spectra/blocks-read.wgsl"
#include "../spectra/unsure.wgsl"
#include "./match-row-index.wgsl"
#include "./match-windows.wgsl"

// Every method's score follows from the correlation with the centred template, and each window's mean and spread.

// The error that a score may have, as a share of the largest that its window could give.
const ALLOWED_ERROR = 1e-4;
// The error in a sum of squares, as a share of it.
const SUM_ROUNDING = 1e-6;

// One channel of a thread's windows: a level near their means, and their sums from that level.
struct Spread {
  level: vec4f,
  sums: mat4x4f,
  squares: mat4x4f,
}

fn spread_of(at: vec2i, channel: i32) -> Spread {
  let width = f32(params.size.x);
  // From a row that all the windows share, so little cancels later.
  var spread = Spread(row_sums[row_index(at + vec2i(0, ROWS - 1), channel)][0], mat4x4f(), mat4x4f());
  for (var y = 0; y < params.size.y + ROWS - 1; y++) {
    let row = row_sums[row_index(at + vec2i(0, y), channel)];
    let rise = rounded_here(row[0] - spread.level);
    let sum = row[1] + width * rise;
    let squares = row[2] + rise * (row[1] + sum);
    for (var k = 0; k < ROWS; k++) {
      if (u32(y - k) < u32(params.size.y)) {
        spread.sums[k] += sum;
        spread.squares[k] += squares;
      }
    }
  }
  return spread;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = first_window(id);
  if (past_tile(at)) {
    return;
  }
  let area = f32(params.size.x * params.size.y);
  let own_energy = taps_at(vec2i(0, taps_size().y - 1)).x;
  var own_raw = own_energy;
  var scores = mat4x4f();
  var errors = mat4x4f();
  var energies = mat4x4f();
  var raws = mat4x4f();
  for (var channel = 0; channel < COLORS; channel++) {
    let footer = taps_at(vec2i(0, taps_size().y - COLORS + channel));
    let own_mean = footer.y + footer.z;
    own_raw += area * own_mean * own_mean;
    // Rounding leaves a centred template with a small sum, which a bright window would magnify.
    let remainder = kernel_sum(channel);
    let spread = spread_of(at, channel);
    #unroll 4
    for (var k = 0; k < ROWS; k++) {
      let offset = spread.sums[k] / area;
      let mean = spread.level + offset;
      let energy = max(spread.squares[k] - spread.sums[k] * offset, vec4f());
      var product = vec4f();
      var error = vec4f();
      for (var i = 0; i < RUN; i++) {
        let estimate = correlation_at(max(at + vec2i(i, k), tile_start()), channel, sqrt(own_energy));
        product[i] = estimate.value;
        error[i] = estimate.error;
      }
      // A flat window has nothing in common with a centred template, whatever the transforms made of it.
      let is_flat = (spread.squares[k] == vec4f()) & is_finite(error);
      product = select(product - mean * remainder, vec4f(), is_flat);
      error = select(error, vec4f(), is_flat);
      if (SQUARED) {
        let gap = rounded_here(spread.level - footer.y) + rounded_here(offset - footer.z);
        scores[k] += energy - 2 * product + area * gap * gap;
      } else {
        scores[k] += product + select(area * mean * own_mean, vec4f(), CENTRED);
      }
      errors[k] += error;
      energies[k] += energy;
      raws[k] += energy + area * mean * mean;
    }
  }
  let own = select(own_raw, own_energy, CENTRED);
  for (var k = 0; k < ROWS; k++) {
    let score = scores[k] + select(0, own_energy, SQUARED);
    let energy = select(raws[k], energies[k], CENTRED);
    var is_sure = errors[k] <= ALLOWED_ERROR * sqrt(energy) * sqrt(own);
    if (SQUARED) {
      // A close match is a small difference of large sums.
      is_sure = 2 * errors[k] + SUM_ROUNDING * (energies[k] + own_energy) <= ALLOWED_ERROR * score;
    }
    is_sure &= is_finite(errors[k]) & is_finite(score) & is_finite(raws[k]);
    scores[k] = select(vec4f(UNSURE), select(score, normalise(score, energy, raws[k], own), NORMED), is_sure);
  }
  store_scores(at, scores);
}
