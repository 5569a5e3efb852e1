#include "separable-taps.wgsl"
#include "separable-finish.wgsl"

// Filters down, for any number of taps. For each row read, `taps` holds its weight in each of the four outputs.

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var sums: array<array<vec4f, RUN>, ROWS>;
  for (var k = 0; k < params.length; k++) {
    let values = src_run(at + vec2i(0, k));
    let weights = taps[k];
    for (var y = 0; y < ROWS; y++) {
      for (var i = 0; i < RUN; i++) {
        sums[y][i] = add_tap(sums[y][i], weights[y], vec4f(values[i]));
      }
    }
  }
  for (var y = 0; y < ROWS; y++) {
    var pixels: dst_Run;
    for (var i = 0; i < RUN; i++) {
      pixels[i] = finish(sums[0][i]);
    }
    // Moving the rows up keeps every index constant, and so the sums in registers.
    for (var row = 0; row < ROWS - 1; row++) {
      sums[row] = sums[row + 1];
    }
    store(at + vec2i(0, y), pixels);
  }
}
