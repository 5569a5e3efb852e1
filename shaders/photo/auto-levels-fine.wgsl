// Spreads 256 bins over the 16-bit levels that the coarse bounds span.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let bounds = coarse_at(vec2i());
  let above = round(vec4f(src) * (65535 / f32(src_WHITE))) - f32(bounds.x * 256);
  return dst_saturate(floor((above + 0.5) / f32(max(bounds.y - bounds.x + 1, 1))));
}
