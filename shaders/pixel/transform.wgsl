// The channels that the matrix takes.
override INPUTS: i32;

// The matrix comes as one column for each input channel, then the offsets.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  var value = params.columns[4];
  for (var channel = 0; channel < INPUTS; channel++) {
    value = rounded_here(value + params.columns[channel] * f32(src[channel]));
  }
  return dst_saturate(value);
}
