#include "peak-bins.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let bin = bin_of(thread_index(id));
  if (bin < BINS) {
    atomicAdd(&bins[bin], 1);
  }
}
