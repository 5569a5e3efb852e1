#include "farneback-area.wgsl"

// Each pixel asks that G · flow = h, where G is a symmetric 2 × 2 matrix. Its flow solves the sum of these equations
// over a window. `sums` holds them summed along rows.

// G's xx, xy and yy, and h's x and y. A thread has four rows, one in each lane.
const MOMENTS = 5;
alias Equations = array<vec4f, MOMENTS>;
const LANES = vec4i(0, 1, 2, 3);
const_assert ROWS == 4;

// Keeps the flow at zero where the frames are flat.
const DAMPING = 1e-3;

// A box is a Gaussian that does not fall off.
fn window_weights(offsets: vec4i) -> vec4f {
  let weights = params.peak * exp2(-params.falloff * vec4f(offsets * offsets));
  return select(vec4f(), weights, abs(offsets) <= vec4i(params.reach));
}

// The flow of the four pixels from `at` down, one in each column of the matrix.
fn solved_flows(at: vec2i) -> mat4x2f {
  var total = Equations();
  for (var offset = -params.reach; offset < params.reach + ROWS; offset++) {
    let tap = vec2i(at.x, clamp(at.y + offset, area_start().y, area_end().y - 1));
    let weights = window_weights(offset - LANES);
    #unroll 5
    for (var moment = 0; moment < MOMENTS; moment++) {
      total[moment] += weights * sums[area_index(tap, moment)];
    }
  }
  // Rounding can take the determinant below zero along a straight edge.
  let divisor = max(total[0] * total[2] - total[1] * total[1], vec4f()) + DAMPING;
  return transpose(mat2x4f(
    (total[2] * total[3] - total[1] * total[4]) / divisor,
    (total[0] * total[4] - total[1] * total[3]) / divisor,
  ));
}
