// Along a row, the column of the nearest zero never moves left. So once `anchors` has that column for pixels some
// way apart, those between them need search only between their two columns. However the zeros lie, these ranges
// add up to one row.
#include "distance.wgsl"

// The anchors are this many pixels apart in the end, and this many times closer after each round.
const RADIX;

fn anchor_index(at: vec2i) -> i32 {
  return (at.y - tile_start().y) * params.row_anchors + at.x / RADIX;
}

// The first and last column to search, where anchors are known `spacing` apart.
fn between_anchors(at: vec2i, spacing: i32) -> vec2i {
  let left = at.x - at.x % spacing;
  let right = left + spacing;
  let last = select(tile_end().x - 1, anchors[anchor_index(vec2i(right, at.y))], right < tile_end().x);
  return vec2i(anchors[anchor_index(vec2i(left, at.y))], last);
}

// The sum stops at FAR.
fn squared_distances(across: vec4i, squared_heights: vec4u) -> vec4u {
  return squared_heights + min(vec4u(across * across), ~squared_heights);
}
