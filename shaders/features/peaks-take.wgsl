// Lists the peaks of the bins before the cut.
#include "peak-bins.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = thread_index(id);
  if (bin_of(index) < bins[BINS]) {
    let place = list_reserve(1);
    list_set(place, 0, peaks_item(index, 0));
    list_set(place, 1, peaks_item(index, 1));
  }
}
