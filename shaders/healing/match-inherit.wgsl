// Gives each patch that touches the hole its first match. `before` has the coarser level's matches or, at the
// coarsest, a smooth filling.
#include "patches.wgsl"

override IS_COARSEST: bool;

// The coarsest level's hole is less deep than this.
const FURTHEST_KNOWN = 12;

fn touches_hole(point: vec2i) -> bool {
  for (var y = -PATCH_RADIUS; y <= PATCH_RADIUS; y++) {
    for (var x = -PATCH_RADIUS; x <= PATCH_RADIUS; x++) {
      let value = known_on(point + vec2i(x, y));
      if (is_hole(value) || (is_known(value) && !is_clear(value))) {
        return true;
      }
    }
  }
  return false;
}

// The offset nearest to `guess` that leads to a known pixel, ring by ring.
fn match_near(point: vec2i, guess: vec2i) -> vec2u {
  for (var ring = 0; ring <= FURTHEST_KNOWN; ring++) {
    for (var along = -ring; along <= ring; along++) {
      for (var side = 0; side < 4; side++) {
        let turned = vec2i(along, select(-ring, ring, side >= 2));
        let offset = guess + select(turned, turned.yx, (side & 1) == 1);
        if (is_known(known_on(point + offset))) {
          return match_of(offset, 0);
        }
      }
    }
  }
  return NO_MATCH;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  if (past_tile(place)) {
    return;
  }
  let point = point_of(place);
  var value = known_at(place);
  var found = NO_MATCH;
  if (IS_COARSEST) {
    value = vec4f(before_at(place));
    if (place_of(point).x >= 0 && touches_hole(point)) {
      found = match_near(point, vec2i());
    }
  } else {
    let coarse = vec2u(before_at(place / 2).xy);
    if (is_match(coarse) && place_of(point).x >= 0 && touches_hole(point)) {
      found = match_near(point, 2 * offset_of(coarse));
    }
  }
  matches[index_of(place)] = found;
  estimate[index_of(place)] = unmarked(value);
}
