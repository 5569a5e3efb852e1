#include "../spectra/unsure.wgsl"
#include "./match-sums.wgsl"

// Takes the estimated scores, and sums directly where they are unsure.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = first_window(id);
  if (past_tile(at)) {
    return;
  }
  var scores = mat4x4f();
  var needs_sums = false;
  for (var k = 0; k < ROWS; k++) {
    let run = estimate_run(at + vec2i(0, k));
    scores[k] = vec4f(run[0].x, run[1].x, run[2].x, run[3].x);
    needs_sums |= any(is_unsure(scores[k]));
  }
  if (needs_sums) {
    let summed = summed_scores(at);
    for (var k = 0; k < ROWS; k++) {
      scores[k] = select(scores[k], summed[k], is_unsure(scores[k]));
    }
  }
  store_scores(at, scores);
}
