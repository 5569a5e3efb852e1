// Rounds half to even. `pack2x16float` may round either way, and gives anything for values out of range.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let bits = bitcast<vec4i>(src);
  let magnitude = bits & vec4i(0x7fffffff);
  let odd = (magnitude >> vec4u(13)) & vec4i(1);
  let normal = min((magnitude - (112 << 23) + 0xfff + odd) >> vec4u(13), vec4i(0x7c00));
  let subnormal = vec4i(round(abs(src) * 0x1p24f));
  let number = select(normal, subnormal, magnitude < vec4i(113 << 23));
  return select(number, vec4i(0x7e00), magnitude > vec4i(0x7f800000)) | ((bits >> vec4u(16)) & vec4i(0x8000));
}
