fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let magnitude = src & vec4i(0x7fff);
  // By bits, because `unpack2x16float` may flush subnormals and need not keep infinities.
  let rebiased = (magnitude << vec4u(13)) + select(vec4i(112 << 23), vec4i(224 << 23), magnitude >= vec4i(0x7c00));
  let subnormal = bitcast<vec4i>(vec4f(magnitude) * 0x1p-24f);
  let sign_bit = (src >> vec4u(15)) << vec4u(31);
  return bitcast<vec4f>(select(rebiased, subnormal, magnitude < vec4i(0x400)) | sign_bit);
}
