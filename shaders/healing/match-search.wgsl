// Each patch tries its neighbours' offsets, and some at random around its own.
#include "../lib/random.wgsl"
#include "patches.wgsl"

const ROUNDS;
// For a pixel of the other patch that the mask touches, or that is outside the image. Black and white differ by as much.
const UNUSABLE = 3.0;
// A random offset must be this much better, since a large piece copied whole looks more real than many small ones.
const RANDOM_HANDICAP = 0.9;
const RANDOM_TRIES = 4;
// At the full reach a difference counts this much more, since what lies near is likelier to belong.
const FAR_HANDICAP = 0.3;

// Stops early once it is past `bound`.
fn difference_at(point: vec2i, offset: vec2i, bound: f32) -> f32 {
  let factor = 1 + FAR_HANDICAP * length(vec2f(offset)) / f32(params.reach);
  var sum = 0.0;
  for (var y = -PATCH_RADIUS; y <= PATCH_RADIUS && factor * sum < bound; y++) {
    for (var x = -PATCH_RADIUS; x <= PATCH_RADIUS; x++) {
      let tap = point + vec2i(x, y);
      let place = place_of(tap);
      let ours = estimate[index_of(max(place, vec2i()))];
      let theirs = known_on(tap + offset);
      if (place.x >= 0 && is_known(ours)) {
        let apart = select(vec4f(), ours - theirs, is_clear(theirs));
        sum += select(UNUSABLE, dot(apart, apart), is_clear(theirs));
      }
    }
  }
  return factor * sum;
}

fn better_of(best: vec2u, point: vec2i, offset: vec2i, handicap: f32) -> vec2u {
  if (all(offset == offset_of(best)) || any(abs(offset) > vec2i(params.reach)) || !is_known(known_on(point + offset))) {
    return best;
  }
  let bound = handicap * difference_of(best);
  let difference = difference_at(point, offset, bound);
  return select(best, match_of(offset, difference), difference < bound);
}

fn improved(found: vec2u, point: vec2i) -> vec2u {
  var best = found;
  // The estimate has changed since the turn before.
  if (round_number() == 0) {
    best = match_of(offset_of(found), difference_at(point, offset_of(found), HOLE.x));
  }
  let jump = 1i << (ROUNDS - 1 - round_number());
  let stream = ((params.seed * 32 + u32(params.level)) * 32 + params.turn) * ROUNDS + round_number();
  for (var i = 0; i < 4 + RANDOM_TRIES; i++) {
    var offset = offset_of(best);
    if (i < 4) {
      let theirs = match_on(point + select(vec2i(jump, 0), vec2i(0, jump), i >= 2) * (2 * (i & 1) - 1));
      offset = select(offset, offset_of(theirs), is_match(theirs));
    } else {
      // From the whole reach down to a pixel or two.
      let radius = 1.5 * pow(f32(params.reach), f32(i - 4) / (RANDOM_TRIES - 1));
      let draw = 16 * stream + 2 * u32(i);
      offset += vec2i(round(radius * vec2f(signed_random(point, draw), signed_random(point, draw + 1))));
    }
    best = better_of(best, point, offset, select(RANDOM_HANDICAP, 1.0, i < 4));
  }
  return best;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let place = run_origin(id);
  if (past_tile(place)) {
    return;
  }
  var found = matches[index_of(place)];
  if (is_match(found)) {
    found = improved(found, point_of(place));
  }
  next[index_of(place)] = found;
}
