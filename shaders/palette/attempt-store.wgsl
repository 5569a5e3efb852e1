// Stores the best attempt as a palette.
#include "grid.wgsl"

const ATTEMPTS;

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var best = 0;
  for (var attempt = 1; attempt < ATTEMPTS; attempt++) {
    best = select(best, attempt, errors[attempt] < errors[best]);
  }
  let note = note_of(0, points_at(vec2i(SLOTS, 0)).x);
  store(at, dst_Run(select(found[best * params.k + at.x], note, at.y == 1)));
}
