// Each pixel's step to the next along one axis, over the image and a margin of its border.
fn map(at: vec2i) -> dst_Pixel {
  let place = at - params.margin;
  return vec4f(src_sample(place + params.axis) - src_sample(place));
}
