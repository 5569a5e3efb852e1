fn map(src: src_Pixel, weights: weights_Pixel, at: vec2i) -> dst_Pixel {
  return vec4f(src) * weights;
}
