#include "../lib/alpha.wgsl"

// Colour counts in proportion to its alpha.
override WEIGH_ALPHA: bool;

// Resamples along one axis with a triangular filter. params.scale holds the source's step for each pixel,
// where it starts, and the triangle's radius.
fn map(at: vec2i) -> dst_Pixel {
  let centre = f32(dot(at, params.axis)) * params.scale.x + params.scale.y;
  let radius = params.scale.z;
  var sum = vec4f();
  for (var tap = floor(centre) - radius + 1; tap <= centre + radius; tap += 1) {
    var value = vec4f(src_sample(select(at, vec2i(i32(tap)), params.axis == vec2i(1))));
    if (WEIGH_ALPHA && !src_FLOAT) {
      value = premultiply(value, 255);
    }
    sum += (radius - abs(tap - centre)) * value;
  }
  sum /= radius * radius;
  if (WEIGH_ALPHA && !dst_FLOAT) {
    sum = unpremultiply(sum, 255);
  }
  return dst_saturate(sum);
}
