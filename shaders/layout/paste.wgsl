fn map(base: base_Pixel, at: vec2i) -> dst_Pixel {
  let place = at - params.origin;
  if (over_inside(place)) {
    return over_at(place);
  }
  return base;
}
