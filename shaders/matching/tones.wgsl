// A pixel's brightness, and then how much that is to be doubted: 1 where all its channels are clipped.
#include "brightness.wgsl"

// Compression leaves clipped areas a little under white. Floats well above it were never clipped.
const CLIPPED_WITHIN = 0.02;
// Enough that a pixel which is not there counts for nothing, even after a blur.
const HIDDEN_DOUBT = 1e4;
const BRIGHTEST = 64;

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let color = clamp(color_of(src), vec3f(-1), vec3f(BRIGHTEST));
  let clipped = brightness(vec3f(abs(color - 1) < vec3f(CLIPPED_WITHIN)));
  let opacity = opacity_of(src);
  return vec4f(brightness(color) * opacity, clipped + HIDDEN_DOUBT * (1 - opacity), 0, 0);
}
