fn map(at: vec2i) -> dst_Pixel {
  return src_sample(at + params.offset);
}
