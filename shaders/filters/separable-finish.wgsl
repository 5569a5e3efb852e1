#include "../lib/alpha.wgsl"

// Colour counts in proportion to its alpha.
override WEIGH_ALPHA: bool;

override HALVES_UP: bool;

// params.finish holds the scale, the delta and the sum of all the weights.
fn finish(sum: vec4f) -> dst_Pixel {
  var value = sum;
  if (WEIGH_ALPHA) {
    // Float taps leave an opaque sum a few units in the last place from its exact value.
    let opaque = dst_WHITE * params.finish.z;
    value.a = select(sum.a, opaque, !HALVES_UP && abs(sum.a - opaque) < 2e-6 * opaque);
    value = min(unpremultiply(value, opaque), vec4f(select(opaque, 3e38, dst_FLOAT)));
  }
  value = value * params.finish.x + params.finish.y;
  if (dst_ALPHA && !dst_TRANSLUCENT) {
    value.a = dst_WHITE;
  }
  if (HALVES_UP) {
    return dst_Pixel(vec4i(value + 0.5));
  }
  return dst_saturate(value);
}
