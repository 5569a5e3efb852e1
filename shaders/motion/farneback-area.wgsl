// Scratch holds planes of an area: the tile, and around it all that the iterations' windows reach.

fn area_start() -> vec2i {
  return max(tile_start() - params.margin, vec2i());
}

fn area_end() -> vec2i {
  return min(tile_end() + params.margin, frames_size());
}

fn in_area(at: vec2i) -> bool {
  return all(at >= area_start()) && all(at < area_end());
}

fn area_index(at: vec2i, plane: i32) -> i32 {
  let size = area_end() - area_start();
  let place = at - area_start();
  return (plane * size.y + place.y) * size.x + place.x;
}
