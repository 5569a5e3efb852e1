// Averages of a picture weight colour by alpha, so that hidden colour never bleeds. An opaque pixel passes
// through unchanged, so sums over opaque taps are exactly those of plain channels.

fn premultiply(pixel: vec4f, white: f32) -> vec4f {
  return vec4f(pixel.rgb * select(pixel.a * (1 / white), 1, pixel.a == white), pixel.a);
}

// Undoes the weighting on a sum of premultiplied taps. `opaque` is the alpha that opaque taps would sum to.
fn unpremultiply(sum: vec4f, opaque: f32) -> vec4f {
  let gain = select(opaque / sum.a, 1, sum.a == opaque);
  return vec4f(select(vec3f(), sum.rgb * gain, sum.a > 0), sum.a);
}
