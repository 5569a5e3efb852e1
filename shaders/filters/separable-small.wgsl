#include "../lib/row.wgsl"
#include "separable-taps.wgsl"
#include "separable-finish.wgsl"

// The window's reach from its centre.
const RADIUS;

// One pass with no barrier: a thread walks down its columns, and each filtered row joins the running sums
// of the outputs that it touches.

const TAPS = 2 * RADIUS + 1;

fn filter_row(words: Row) -> array<vec4f, RUN> {
  var runs = array(src_unpack(words[0]), src_unpack(words[1]), src_unpack(words[2]));
  var sums: array<vec4f, RUN>;
  for (var x = 0; x < RUN + 2 * RADIUS; x++) {
    let place = x + RUN - RADIUS;
    let value = weighed(runs[place / RUN][place % RUN]);
    for (var i = 0; i < RUN; i++) {
      let tap = x - i;
      if (tap >= 0 && tap < TAPS) {
        sums[i] = add_tap(sums[i], params.across[tap / 4][tap % 4], value);
      }
    }
  }
  return sums;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var sums: array<array<vec4f, RUN>, TAPS + 1>;
  for (var y = -2 * RADIUS; y < ROWS; y++) {
    let words = load_row(at + vec2i(0, y + RADIUS));
    let row = filter_row(words);
    for (var i = 0; i < RUN; i++) {
      for (var k = 0; k < TAPS; k++) {
        let tap = TAPS - 1 - k;
        sums[k][i] = add_tap(sums[k + 1][i], params.down[tap / 4][tap % 4], row[i]);
      }
    }
    if (y >= 0) {
      var pixels = dst_Run();
      for (var i = 0; i < RUN; i++) {
        pixels[i] = finish(sums[0][i]);
      }
      store(at + vec2i(0, y), pixels);
    }
  }
}
