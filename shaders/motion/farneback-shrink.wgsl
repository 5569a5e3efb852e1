// Both frames at one level: a blur and a linear resize, as one filter along each axis.
#include "linear.wgsl"

// The frames' rows that `narrowed` holds.
fn first_row() -> i32 {
  return between(tile_start().y, params.ratio.y, prev_size().y).first - params.reach;
}

fn last_row() -> i32 {
  return between(tile_end().y - 1, params.ratio.y, prev_size().y).first + params.reach + 1;
}

fn narrowed_index(x: i32, row: i32) -> i32 {
  return (row - first_row()) * (tile_end().x - tile_start().x) + x - tile_start().x;
}

// The weight of the pixel that lies `offset` after `place.first`. `taps` has a zero at either end.
fn weight_of(offset: i32, place: Between) -> f32 {
  let tap = params.reach + offset;
  return mix(taps[tap + 1], taps[tap], place.share);
}
