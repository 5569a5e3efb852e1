// A row of 32 bytes for each eight `words`.
fn map(at: vec2i) -> dst_Pixel {
  return dst_Pixel(i32(extractBits(words[8 * at.y + at.x / 4], 8 * u32(at.x % 4), 8)));
}
