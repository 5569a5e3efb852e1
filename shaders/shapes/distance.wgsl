// `heights` holds, for each pixel of the tile, the squared distance to the nearest zero in its own column, four
// pixels to a quad. A pixel's distance is then the least, over the columns of its row, of that plus the squared
// distance across.

// The squared distance to a zero that does not exist.
const FAR = 0xffffffffu;

fn quad_index(quad: i32, y: i32) -> i32 {
  return (y - tile_start().y) * params.row_quads + quad;
}

fn columns_of(quad: i32) -> vec4i {
  return 4 * quad + vec4i(0, 1, 2, 3);
}
