fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_Pixel(src.rgb, 255);
}
