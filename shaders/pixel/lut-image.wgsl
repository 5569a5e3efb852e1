fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  // The only line that f64 runs, since it comes one channel at a time.
  var result = table_at(vec2i(src.x & 255, 0));
  for (var channel = 1; channel < dst_CHANNELS - i32(src_ALPHA); channel++) {
    result[channel] = table_at(vec2i(src[channel] & 255, 0))[min(channel, table_CHANNELS - 1)];
  }
  return result;
}
