#include "scan.wgsl"
// Makes each entry of `lefts` the sum of all that lies left of its block.

fn entry(line: i32, block: i32) -> Sums {
  return lefts[left_index(vec2i(block, 0), line)];
}

fn replace(line: i32, block: i32, sums: Sums) {
  lefts[left_index(vec2i(block, 0), line)] = sums;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (i32(id.x) < block_count().y * LINES) {
    _ = scan(i32(id.x), block_count().x, Sums());
  }
}
