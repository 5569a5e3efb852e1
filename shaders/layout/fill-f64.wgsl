fn map(at: vec2i) -> dst_Pixel {
  let front = params.value[0];
  let back = params.value[1];
  return dst_Pixel(vec4i(front.xz, back.xz), vec4i(front.yw, back.yw));
}
