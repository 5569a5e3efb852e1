// One channel through 256 doubles.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let low = 2 * (src.x & 255);
  return dst_Pixel(vec4i(i32(entries[low]), 0, 0, 0), vec4i(i32(entries[low + 1]), 0, 0, 0));
}
