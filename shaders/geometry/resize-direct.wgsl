#include "resize-sum.wgsl"

// Rounds as OpenCV's 8-bit linear resize does.
override FIXED_POINT: bool;
// The most taps along an axis.
const TAPS;

// Resamples both axes in one pass, for up to TAPS a side: 2 or 4.

// A shorter list repeats its last position, with no weight.
struct Taps {
  at: vec4i,
  weights: vec4f,
}

fn taps_of(head: vec4f, rest: vec4f, size: i32) -> Taps {
  let at = min(i32(head.x) + vec4i(0, 1, 2, 3), vec4i(i32(head.y)));
  // A table of pairs has no second plane, and `rest` is then any value.
  let later = select(vec2f(), rest.xy, at.z > at.y);
  return Taps(clamp(at, vec4i(), vec4i(size - 1)), vec4f(head.zw, later));
}

fn weighted(across: Taps, down: Taps) -> dst_Pixel {
  var sum: Sum;
  for (var y = 0; y < TAPS; y++) {
    // Dawn on lavapipe does not zero a loop's variable anew unless it has an initialiser.
    var row = Sum();
    for (var x = 0; x < TAPS; x++) {
      row = add_tap(row, across.weights[x], decode(src_at(vec2i(across.at[x], down.at[y]))));
    }
    sum = add_tap(sum, down.weights[y], total(row));
  }
  return finish(sum);
}

// OpenCV's bilinear arithmetic on u8, which drops bits at each step.
fn fixed_point(across: Taps, down: Taps) -> dst_Pixel {
  let weights = vec4i(2048 * vec4f(across.weights.xy, down.weights.xy));
  var sum = vec4i(2);
  var alpha = 255;
  for (var y = 0; y < 2; y++) {
    let left = vec4i(src_at(vec2i(across.at.x, down.at[y])));
    let right = vec4i(src_at(vec2i(across.at.y, down.at[y])));
    sum += (((left * weights.x + right * weights.y) >> vec4u(4)) * weights[2 + y]) >> vec4u(16);
    alpha &= left.a & right.a;
  }
  if (WEIGH_ALPHA && alpha != 255) {
    return weighted(across, down);
  }
  return dst_Pixel(sum >> vec4u(2));
}

fn resample(across: Taps, down: Taps) -> dst_Pixel {
  // Halving an odd side leaves a cell with one column or row, which OpenCV averages in floats.
  let cut = across.at.x == across.at.y || down.at.x == down.at.y;
  if (FIXED_POINT && !(params.halving != 0 && cut)) {
    return fixed_point(across, down);
  }
  return weighted(across, down);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let last = tile_end() - 1;
  var across: array<Taps, RUN>;
  for (var i = 0; i < RUN; i++) {
    let x = min(at.x + i, last.x);
    across[i] = taps_of(columns[x], columns[x + params.size.x], src_size().x);
  }
  var pixels: array<dst_Run, ROWS>;
  for (var row = 0; row < ROWS; row++) {
    let y = min(at.y + row, last.y);
    let down = taps_of(rows[y], rows[y + params.size.y], src_size().y);
    for (var i = 0; i < RUN; i++) {
      pixels[row][i] = resample(across[i], down);
    }
  }
  for (var row = 0; row < ROWS; row++) {
    store(at + vec2i(0, row), pixels[row]);
  }
}
