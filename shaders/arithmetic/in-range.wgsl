fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let inside = (src >= params.lower) & (src <= params.upper);
  let unused = vec4i(0, 1, 2, 3) >= vec4i(src_CHANNELS);
  return vec4i(select(0, 255, all(inside | unused)));
}
