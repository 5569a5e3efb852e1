fn map(base: base_Pixel, at: vec2i) -> dst_Pixel {
  let place = at - params.origin;
  if (over_inside(place) && mask_at(place).x != 0) {
    return over_at(place);
  }
  return base;
}
