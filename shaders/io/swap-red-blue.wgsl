fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return src.bgra;
}
