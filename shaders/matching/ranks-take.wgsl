// Lists the corners up to their level's cut.
#include "ranks.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  for (var index = thread_index(id); index < corners_count(); index += params.threads) {
    let rank = rank_of(index);
    let cut = cuts[level_of(index)];
    if (rank.x < cut.x || (rank.x == cut.x && rank.y <= cut.y)) {
      let place = list_reserve(1);
      list_set(place, 0, corners_item(index, 0));
      list_set(place, 1, corners_item(index, 1));
    }
  }
}
