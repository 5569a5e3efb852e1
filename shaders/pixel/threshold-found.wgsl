// The level is the one pixel of an image.
#include "threshold.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let level = level_at(vec2i());
  return thresholded(src, level, level, false);
}
