fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_Pixel(i32(src.a > 0));
}
