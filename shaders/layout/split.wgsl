override CHANNEL: i32;

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_Pixel(src[CHANNEL], 0, 0, 0);
}
