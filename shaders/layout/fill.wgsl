fn map(at: vec2i) -> dst_Pixel {
  return params.value;
}
