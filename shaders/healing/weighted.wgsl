#include "../lib/alpha.wgsl"

// A pixel of `src`, or of an image like it, in a form that can be averaged.
fn weighted(pixel: src_Pixel) -> vec4f {
  return select(vec4f(pixel), premultiply(vec4f(pixel), src_WHITE), src_TRANSLUCENT);
}

fn unweighted(value: vec4f) -> vec4f {
  if (!src_TRANSLUCENT) {
    return select(value, vec4f(value.rgb, src_WHITE), src_ALPHA);
  }
  return vec4f(unpremultiply(value, src_WHITE).rgb, clamp(value.a, 0, src_WHITE));
}
