#include "atlas.wgsl"
#include "between.wgsl"
#include "weighted.wgsl"

override SOFT: bool;

fn level_at(point: vec2i) -> vec4f {
  let place = place_of(point);
  return select(membrane_at(max(place, vec2i())), VOID, place.x < 0);
}

fn map(src: src_Pixel, texture: texture_Pixel, mask: mask_Pixel, at: vec2i) -> dst_Pixel {
  if (mask.x == 0) {
    return src;
  }
  let correction = known_between((vec2f(at) + 0.5) / f32(1i << u32(params.level)) - 0.5);
  var mended = weighted(texture) + select(vec4f(), correction, is_known(correction));
  if (SOFT && mask.x < 255) {
    mended = mix(weighted(src), mended, f32(mask.x) / 255);
  }
  return dst_saturate(unweighted(mended));
}
