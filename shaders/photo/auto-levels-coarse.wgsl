// The high byte of each 16-bit level.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_clamp(vec4i(round(vec4f(src) * (65535 / f32(src_WHITE)))) / 256);
}
