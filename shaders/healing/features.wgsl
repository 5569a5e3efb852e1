// What patches are compared by: colour, and how rough the image is. Colour alone would let a blurred estimate
// match smooth patches, and a hole in grass would fill with none.
#include "gather.wgsl"

const ROUGHNESS_WEIGHT = 3.0;
// Brick and stone may be equally light and rough, and differ by only a few levels of red.
const CHROMA_WEIGHT = 3.0;
// Keeps the roughness above 0, so that it can carry a sign.
const LEAST_ROUGHNESS = 1e-6;

fn color_at(pixel: vec2i) -> vec3f {
  let color = weighted(src_at(pixel)).rgb / src_WHITE;
  return select(color, color.rrr, src_CHANNELS == 1);
}

fn value_at(pixel: vec2i) -> vec4f {
  let color = color_at(pixel);
  var steps = 0.0;
  var count = 0.0;
  for (var i = 0; i < 4; i++) {
    let next = pixel + select(vec2i(1, 0), vec2i(0, 1), i >= 2) * (2 * (i & 1) - 1);
    if (mask_inside(next) && mask_at(next).x == 0) {
      steps += abs(dot(color_at(next) - color, vec3f(1.0 / 3)));
      count += 1;
    }
  }
  let grey = vec3f(dot(color, vec3f(1.0 / 3)));
  return vec4f(grey + CHROMA_WEIGHT * (color - grey), LEAST_ROUGHNESS + ROUGHNESS_WEIGHT * steps / max(count, 1));
}
