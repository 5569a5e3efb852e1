fn map(src: src_Pixel, mean: mean_Pixel, at: vec2i) -> dst_Pixel {
  return dst_Pixel(select(params.results.x, params.results.y, src.x - mean.x > params.level));
}
