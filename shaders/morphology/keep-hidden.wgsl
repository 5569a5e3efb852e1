// A transparent pixel stays as it was: its window may hold no colour at all.
fn map(color: color_Pixel, src: src_Pixel, at: vec2i) -> dst_Pixel {
  return select(color, src, src_TRANSLUCENT && src.a == 0);
}
