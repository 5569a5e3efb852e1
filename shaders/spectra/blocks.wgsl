// Where a correlation by blocks keeps its work; see `blocks.ts`. `planes` holds the kernel's planes, and then one
// for each channel of each pair of blocks that the tile touches, as its real and imaginary parts.

// The results that one pair gives: its blocks lie side by side.
fn pair_size() -> vec2i {
  return params.results * vec2i(2, 1);
}

// The grid is the image's and not the tile's, so that tiling changes no rounding.
fn first_pair() -> vec2i {
  return tile_start() / pair_size();
}

fn pairs_across() -> i32 {
  return (tile_end().x - 1) / pair_size().x - first_pair().x + 1;
}

fn plane_index(plane: i32, at: vec2i) -> i32 {
  return (plane * params.block.y + at.y) * params.block.x + at.x;
}

// `peaks` has the bits of the largest magnitude in each plane, before the transforms and after them.
fn peak_index(plane: i32, is_after: bool) -> i32 {
  return 2 * plane + i32(is_after);
}
