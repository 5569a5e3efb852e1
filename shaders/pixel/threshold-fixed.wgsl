#include "threshold.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  // No i32 lies below the smallest, so a level down there needs a flag.
  let all_above = src_DEPTH == 4 && params.under_range != 0;
  return thresholded(src, src_Pixel(params.level), dst_Pixel(params.cap), all_above);
}
