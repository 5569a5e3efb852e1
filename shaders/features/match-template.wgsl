#include "./match-sums.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = first_window(id);
  if (!past_tile(at)) {
    store_scores(at, summed_scores(at));
  }
}
