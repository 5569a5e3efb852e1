// Passes each pixel's luma through a 256 x 1 table.
#include "luma.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return with_luma(src, src_CHANNELS, table_at(vec2i(luma(src, src_CHANNELS), 0)).x);
}
