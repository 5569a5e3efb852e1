fn map(modes: modes_Pixel, at: vec2i) -> dst_Pixel {
  return vec4i(modes.y & 0xffff, modes.y >> 16, 0, 0);
}
