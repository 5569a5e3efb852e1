// Turns each row of bytes into a column of 128-bit pixels, padded with zeros.
fn map(at: vec2i) -> dst_Pixel {
  var words = vec4i();
  for (var byte = 0; byte < 4; byte++) {
    let x = 16 * at.y + byte;
    let bytes = vec4i(byte_at(x, at.x), byte_at(x + 4, at.x), byte_at(x + 8, at.x), byte_at(x + 12, at.x));
    words = (words << vec4u(8)) | bytes;
  }
  return words;
}

fn byte_at(x: i32, row: i32) -> i32 {
  return src_sample(vec2i(x, row)).x;
}
