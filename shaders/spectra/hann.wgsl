fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return vec4f(src) * (across[at.x] * down[at.y]);
}
