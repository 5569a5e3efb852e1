// The values around the greatest, whose place is given as `locate.wgsl` leaves it. The surface repeats.
fn map(at: vec2i) -> dst_Pixel {
  let size = surface_size();
  let index = ~places_at(vec2i()).y;
  let place = vec2i(index % size.x, index / size.x) + at - params.reach;
  return surface_at((place + params.reach * size) % size);
}
