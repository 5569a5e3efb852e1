#include "scan.wgsl"
// Makes `tops` the result along each block's top edge. `carry` holds that edge from one tile to the next.

fn entry(x: i32, block_row: i32) -> Sums {
  return plus(tops[top_index(block_row, x)], lefts[left_index(vec2i(x / BLOCK_WIDTH, block_row), BLOCK_ROWS)]);
}

fn replace(x: i32, block_row: i32, sums: Sums) {
  tops[top_index(block_row, x)] = sums;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  if (x >= tile_end().x) {
    return;
  }
  // A block that the tile cuts short stays out of the carry: the next tile starts it again.
  let complete = tile_end().y / BLOCK_ROWS - first_block_row();
  let total = scan(x, complete, carry[x]);
  carry[x] = total;
  if (complete < block_count().y) {
    replace(x, complete, total);
  }
}
