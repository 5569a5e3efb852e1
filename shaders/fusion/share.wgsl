fn map(weight: weight_Pixel, total: total_Pixel, at: vec2i) -> dst_Pixel {
  return dst_Pixel(select(0, weight.x / total.x, total.x > 0), 0, 0, 0);
}
