// Copies the image's own pixels by the matches. Only the nearest patches vote: that hides where two copied pieces
// meet, and all of them would blur the texture.
#include "../lib/random.wgsl"
#include "atlas.wgsl"
#include "between.wgsl"
#include "match.wgsl"
#include "weighted.wgsl"

// How far apart the shades of two pieces may be for them to be blended, as a share of white.
const ALIKE = 0.06;
// The matches that are sampled along each side of the square that a shade is blended over.
const SAMPLES = 6;

fn match_on(point: vec2i) -> vec2u {
  let place = place_of(point);
  return select(vec2u(matches_at(max(place, vec2i())).xy), NO_MATCH, place.x < 0);
}

// Some pixel outside the mask, among those that a point of this level stands for.
fn clear_pixel_in(point: vec2i) -> src_Pixel {
  let side = 1i << u32(params.level);
  for (var i = 0; i < side * side; i++) {
    let pixel = point * side + vec2i(i % side, i / side);
    if (mask_sample(pixel).x == 0) {
      return src_at(pixel);
    }
  }
  return src_Pixel();
}

fn level_at(point: vec2i) -> vec4f {
  let place = place_above(point, params.shades_above);
  return select(shades_at(max(place, vec2i())), VOID, place.x < 0);
}

// The image without its fine detail.
fn shade_at(pixel: vec2i) -> vec4f {
  return known_between((vec2f(pixel) + 0.5) / f32(1i << (u32(params.level) + params.shades_above)) - 0.5);
}

// Two pieces of sky differ by a few levels, which shows along a line. So a pixel's shade moves towards those that
// the matches far around would give it. Its detail stays.
fn shading(at: vec2i, own: vec2u, value: vec4f) -> vec4f {
  let level = vec2u(u32(params.level));
  let shade = shade_at(at + (offset_of(own) << level));
  let jitter = vec2f(signed_random(at, 0), signed_random(at, 1));
  var sum = vec4f();
  var total = 1e-3;
  for (var i = 0; i < SAMPLES * SAMPLES && is_known(shade); i++) {
    let towards = (2 * vec2f(vec2i(i % SAMPLES, i / SAMPLES)) + 1 + jitter) / SAMPLES - 1;
    let found = match_on((at + vec2i(towards * params.blend_radius)) >> level);
    let pixel = at + (offset_of(found) << level);
    if (!is_match(found) || mask_sample(pixel).x != 0) {
      continue;
    }
    // Pieces of a regular pattern agree, although their shades may not.
    let detail = weighted(src_at(pixel)) - value;
    let other = select(shade_at(pixel), shade, all(detail == vec4f()));
    if (is_known(other)) {
      let apart = max(abs(other - shade), abs(detail) / 3) / (ALIKE * src_WHITE);
      let weight = exp(-dot(apart, apart) / src_CHANNELS) * (1 - abs(towards.x)) * (1 - abs(towards.y));
      sum += weight * (other - shade);
      total += weight;
    }
  }
  return sum / total;
}

fn map(at: vec2i) -> dst_Pixel {
  let level = vec2u(u32(params.level));
  let point = at >> level;
  let own = match_on(point);
  if (!is_match(own)) {
    return select(src_Pixel(), src_sample(at), mask_sample(at).x == 0);
  }
  var sum = vec4f();
  var total = 0.0;
  for (var i = 0; i < 9; i++) {
    let towards = vec2i(i % 3, i / 3) - 1;
    let found = match_on(point + towards);
    let pixel = at + (offset_of(found) << level);
    if (is_match(found) && mask_sample(pixel).x == 0) {
      let weight = f32((2 - abs(towards.x)) * (2 - abs(towards.y)));
      sum += weight * weighted(src_at(pixel));
      total += weight;
    }
  }
  if (total == 0) {
    return clear_pixel_in(point + offset_of(own));
  }
  return dst_saturate(unweighted(sum / total + shading(at, own, sum / total)));
}
