#include "sums.wgsl"
// The image is cut into blocks of LANES runs by BLOCK_ROWS rows, counted from its top and not from the tile's,
// so that floats are added in one order however it is tiled. Two tables describe a tile's blocks:
// - `lefts` has an entry for each row of a block, and one more for all its rows together;
// - `tops` has an entry for each column of a block.
// A sum leaves out its own row and column, so whatever is loaded past the image reaches no result.

// The rows of a block.
const BLOCK_ROWS;
// The threads of a block.
const LANES;

const BLOCK_WIDTH = LANES * RUN;
const LINES = BLOCK_ROWS + 1;

fn first_block_row() -> i32 {
  return tile_start().y / BLOCK_ROWS;
}

fn block_count() -> vec2i {
  return (tile_end() - 1) / vec2i(BLOCK_WIDTH, BLOCK_ROWS) + vec2i(1, 1 - first_block_row());
}

fn left_index(block: vec2i, line: i32) -> i32 {
  return (block.x * block_count().y + block.y) * LINES + line;
}

fn top_index(block_row: i32, x: i32) -> i32 {
  return block_row * block_count().x * BLOCK_WIDTH + x;
}
