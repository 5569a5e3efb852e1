// The slope across, clipped to `cap` either way and raised by it. As in OpenCV, the first and last columns count
// as flat, and so does the last row of an odd number.
fn response(at: vec2i) -> i32 {
  let size = src_size();
  if (at.x < 1 || at.x >= size.x - 1 || at.y >= (size.y & ~1)) {
    return params.cap;
  }
  var slope = 0;
  for (var dy = -1; dy <= 1; dy++) {
    slope += (2 - abs(dy)) * (src_sample(at + vec2i(1, dy)).x - src_sample(at + vec2i(-1, dy)).x);
  }
  return clamp(slope, -params.cap, params.cap) + params.cap;
}

// The responses of four pixels from `at`, a byte each, so that one load serves four disparities.
fn map(at: vec2i) -> dst_Pixel {
  var bytes = 0;
  for (var i = 0; i < 4; i++) {
    bytes |= response(at + vec2i(i, 0)) << u32(8 * i);
  }
  return dst_Pixel(bytes, 0, 0, 0);
}
