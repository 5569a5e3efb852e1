// The index in THRESHOLD_TYPES.
override TYPE: i32;

fn thresholded(src: src_Pixel, level: src_Pixel, cap: dst_Pixel, all_above: bool) -> dst_Pixel {
  // NaN is neither above nor below.
  let above = (src > level) | vec4(all_above);
  let below = (src <= level) & vec4(!all_above);
  switch (TYPE) {
    case 0: { return select(dst_Pixel(), dst_Pixel(params.maxval), above); }
    case 1: { return select(dst_Pixel(), dst_Pixel(params.maxval), below); }
    case 2: { return select(src, cap, above); }
    case 3: { return select(dst_Pixel(), src, above); }
    default: { return select(dst_Pixel(), src, below); }
  }
}
