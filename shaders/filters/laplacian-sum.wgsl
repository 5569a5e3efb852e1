fn map(across: across_Pixel, down: down_Pixel, at: vec2i) -> dst_Pixel {
  return dst_saturate((across + down) * params.scale + params.delta);
}
