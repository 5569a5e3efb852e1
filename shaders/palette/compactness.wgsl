// Adds up the squared distances to the nearest centres, on the scale of points. The guide is a palette.
#include "../statistics/totals.wgsl"
#include "nearest.wgsl"
#include "pixels.wgsl"

alias Term = vec4f;

fn center(index: i32) -> vec4f {
  return guide_at(vec2i(index, 0));
}

fn terms(pixel: src_Pixel, at: vec2i) -> Terms {
  let scale = guide_at(vec2i(0, 1)).x;
  return Terms(vec4f(select(0, nearest_center(color_of(pixel) * scale).squared_distance, counts(pixel))));
}
