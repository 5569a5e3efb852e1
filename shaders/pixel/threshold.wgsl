// The index in THRESHOLD_TYPES.
override TYPE: i32;

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  // No i32 lies below the smallest, so a level down there needs a flag.
  let all_above = vec4(src_DEPTH == 4 && params.under_range != 0);
  // NaN is neither above nor below.
  let above = (src > src_Pixel(params.level)) | all_above;
  let below = (src <= src_Pixel(params.level)) & !all_above;
  switch (TYPE) {
    case 0: { return select(dst_Pixel(), dst_Pixel(params.maxval), above); }
    case 1: { return select(dst_Pixel(), dst_Pixel(params.maxval), below); }
    case 2: { return select(src, dst_Pixel(params.cap), above); }
    case 3: { return select(dst_Pixel(), src, above); }
    default: { return select(dst_Pixel(), src, below); }
  }
}
