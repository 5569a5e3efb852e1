// The step's `alphaFrom` does the work.
fn map(color: color_Pixel, src: src_Pixel, at: vec2i) -> dst_Pixel {
  return color;
}
