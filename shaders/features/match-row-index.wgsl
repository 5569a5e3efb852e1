// Where `row_sums` has the entry for a run of windows in one row of the image.
fn row_index(at: vec2i, channel: i32) -> i32 {
  let tile = tile_end() - tile_start();
  let place = at - tile_start();
  return (channel * (tile.y + params.size.y - 1) + place.y) * ((tile.x + RUN - 1) / RUN) + place.x / RUN;
}
