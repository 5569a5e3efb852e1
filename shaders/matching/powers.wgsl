fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return vec4f(src.x, src.x * src.x, 0, 0);
}
