#include "./correlate-sums.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (!past_tile(at)) {
    store_sums(at, summed_windows(at));
  }
}
