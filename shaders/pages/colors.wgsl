// Any picture as red, green and blue from 0 to 1. What is transparent counts as a black table.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let pixel = saturate(vec4f(src) / src_WHITE);
  return vec4f(select(pixel.rgb, pixel.rrr, src_CHANNELS == 1) * select(1, pixel.a, src_ALPHA), 0);
}
