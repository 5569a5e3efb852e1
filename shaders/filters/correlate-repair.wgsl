#include "../spectra/unsure.wgsl"
#include "./correlate-sums.wgsl"

// Takes the estimated sums, and sums directly where they are unsure.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var sums = Sums();
  var needs_sums = false;
  for (var y = 0; y < ROWS; y++) {
    sums[y] = estimate_run(at + vec2i(0, y));
    for (var i = 0; i < RUN; i++) {
      needs_sums |= any(is_unsure(sums[y][i]));
    }
  }
  if (needs_sums) {
    var summed = summed_windows(at);
    for (var y = 0; y < ROWS; y++) {
      for (var i = 0; i < RUN; i++) {
        sums[y][i] = select(sums[y][i], summed[y][i], is_unsure(sums[y][i]));
      }
    }
  }
  store_sums(at, sums);
}
