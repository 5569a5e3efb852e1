// What the kernels that match one level's patches share.
#include "atlas.wgsl"
#include "known.wgsl"
#include "match.wgsl"

const PATCH_RADIUS = 3;

fn known_on(point: vec2i) -> vec4f {
  let place = place_of(point);
  return select(known_at(max(place, vec2i())), VOID, place.x < 0);
}

fn match_on(point: vec2i) -> vec2u {
  let place = place_of(point);
  return select(matches[index_of(max(place, vec2i()))], NO_MATCH, place.x < 0);
}

// Whether none of the mask is in this pixel.
fn is_clear(value: vec4f) -> bool {
  return is_known(value) && value.w > 0;
}

fn unmarked(value: vec4f) -> vec4f {
  return vec4f(value.xyz, abs(value.w));
}
