// The tables: one for all channels, or one for each.
override PLANES: i32;

// `entries` holds a packed plane of 256 for each of PLANES channels. Packing keeps a u8 plane in two cache lines.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  const BITS = u32(8 * dst_BYTES / dst_CHANNELS);
  var bits: vec4i;
  for (var channel = 0; channel < dst_CHANNELS - i32(src_ALPHA); channel++) {
    let start = u32(min(channel, PLANES - 1) * 256 + (src[channel] & 255)) * BITS;
    let topmost = entries[start >> 5] << (32 - BITS - (start & 31));
    bits[channel] = select(i32(topmost >> (32 - BITS)), i32(topmost) >> (32 - BITS), dst_MIN < 0);
  }
  return bitcast<dst_Pixel>(bits);
}
