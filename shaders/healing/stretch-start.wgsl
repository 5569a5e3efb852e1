// The membrane starts as the coarser level's, enlarged.
#include "atlas.wgsl"
#include "between.wgsl"

override HAS_COARSE: bool;

fn level_at(point: vec2i) -> vec4f {
  let place = place_above(point, 1);
  return select(coarse_at(max(place, vec2i())), VOID, place.x < 0);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  if (past_tile(place)) {
    return;
  }
  var value = known_at(place);
  if (HAS_COARSE && is_hole(value)) {
    value = known_between(vec2f(point_of(place)) / 2 - 0.25);
  }
  field[index_of(place)] = value;
  next[index_of(place)] = value;
}
