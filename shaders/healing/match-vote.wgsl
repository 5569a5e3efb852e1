// Each pixel of the hole becomes a mean of what the patches over it hold there.
#include "patches.wgsl"

// Patches whose centre is known count for more. Otherwise the inside could agree with itself, and not with its outline.
const OUTER_WEIGHT = 4.0;

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  if (past_tile(place) || !is_hole(known_at(place))) {
    return;
  }
  let point = point_of(place);
  var sum = vec4f();
  var total = 0.0;
  for (var y = -PATCH_RADIUS; y <= PATCH_RADIUS; y++) {
    for (var x = -PATCH_RADIUS; x <= PATCH_RADIUS; x++) {
      let found = match_on(point + vec2i(x, y));
      let value = known_on(point + offset_of(found));
      if (is_match(found) && is_known(value)) {
        let weight = select(1, OUTER_WEIGHT, is_known(known_on(point + vec2i(x, y))));
        sum += weight * unmarked(value);
        total += weight;
      }
    }
  }
  estimate[index_of(place)] = select(HOLE, sum / total, total > 0);
}
