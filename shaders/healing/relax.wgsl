// Each pixel of the hole becomes the mean of its neighbours that have a value, so one that has none yet gets one.
#include "atlas.wgsl"
#include "known.wgsl"

// Overshooting from the value of two rounds ago carries a change by pixels in proportion to the rounds, and not to
// their square root. `next` still holds that value.
const OVERSHOOT = 1.65;

fn mean_around(point: vec2i) -> vec4f {
  var sum = vec4f();
  var count = 0.0;
  for (var i = 0; i < 9; i++) {
    let place = place_of(point + vec2i(i % 3, i / 3) - 1);
    if (i != 4 && place.x >= 0 && is_known(field[index_of(place)])) {
      sum += field[index_of(place)];
      count += 1;
    }
  }
  return select(HOLE, sum / count, count > 0);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  if (past_tile(place)) {
    return;
  }
  var value = known_at(place);
  if (is_hole(value)) {
    let older = next[index_of(place)];
    value = mean_around(point_of(place));
    if (is_known(older) && is_known(value)) {
      value = older + OVERSHOOT * (value - older);
    }
  }
  next[index_of(place)] = value;
}
