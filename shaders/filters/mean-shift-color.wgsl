fn map(modes: modes_Pixel, at: vec2i) -> dst_Pixel {
  return (vec4i(modes.x) >> vec4u(0, 8, 16, 24)) & vec4i(255);
}
