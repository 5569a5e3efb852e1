// A workgroup takes its pixels through the candidates four at a time. First a thread sums the differences down each
// column, and then a thread slides a block along each run. No cost ever reaches memory.
#include "search.wgsl"

// The most columns that a workgroup's blocks cover.
const COLUMNS;

const WIDTH = GROUP_X * RUN;
// An odd pitch spreads both stages over the memory banks.
const PITCH = GROUP_Y + 1;
const EACH_BYTE = 0x01010101u;
// Stands for a comparison with a flat image, whose cost is the block's texture.
const FLAT = -4;

// Four sums of 16 bits: candidates 0 and 2, then 1 and 3.
var<workgroup> column_sums: array<vec2u, COLUMNS * PITCH>;

// Byte by byte. Responses have seven bits, so the eighth takes the borrow.
fn absolute_differences(a: u32, b: u32) -> u32 {
  let raised = (a | (128 * EACH_BYTE)) - b;
  let is_negative = (~raised >> 7) & EACH_BYTE;
  return (raised ^ (128 * EACH_BYTE - is_negative)) + is_negative;
}

fn differences(left_x: i32, right_x: i32, y: i32, first: i32) -> vec2u {
  let row = clamp(y, 0, left_size().y - 1);
  let own = (u32(left_at(vec2i(left_x, row)).x) & 255) * EACH_BYTE;
  let others = select(u32(right_at(vec2i(right_x, row)).x), u32(params.cap) * EACH_BYTE, first == FLAT);
  let bytes = absolute_differences(own, others);
  return vec2u(bytes, bytes >> 8) & vec2u(0xff00ff);
}

// For the four candidates from `first`. `top` is where the column starts for the workgroup's first row.
fn sum_column(column: i32, top: vec2i, first: i32) {
  let width = left_size().x;
  let left_x = clamp(top.x, 0, width - 1);
  let right_x = max(min(top.x - params.max_disparity, width - params.candidates), 0) + max(first, 0);
  var sums = vec2u();
  for (var row = 0; row < params.block - 1; row++) {
    sums += differences(left_x, right_x, top.y + row, first);
  }
  for (var row = 0; row < GROUP_Y; row++) {
    sums += differences(left_x, right_x, top.y + row + params.block - 1, first);
    column_sums[column * PITCH + row] = sums;
    sums -= differences(left_x, right_x, top.y + row, first);
  }
}

fn column_costs(place: vec2i) -> vec4i {
  let sums = column_sums[place.x * PITCH + place.y];
  return vec4i(vec4u(sums & vec2u(0xffff), sums >> vec2u(16)));
}

// The costs of the blocks of a run, which lies at `place` in the workgroup.
fn block_costs(place: vec2i) -> array<vec4i, RUN> {
  var sums = vec4i();
  for (var column = 0; column < params.block - 1; column++) {
    sums += column_costs(place + vec2i(column, 0));
  }
  var costs = array<vec4i, RUN>();
  #unroll 8
  for (var i = 0; i < RUN; i++) {
    costs[i] = sums + column_costs(place + vec2i(i + params.block - 1, 0));
    sums = costs[i] - column_costs(place + vec2i(i, 0));
  }
  return costs;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let corner = tile_start() + vec2i(group.xy) * vec2i(WIDTH, GROUP_Y);
  let place = vec2i(i32(thread) / GROUP_Y * RUN, i32(thread) % GROUP_Y);
  let columns = min(WIDTH, tile_end().x - corner.x) + params.block - 1;
  var searches = array<Search, RUN>();
  // A bit for each pixel of the run.
  var textured = 0u;
  for (var first = FLAT; first < params.candidates; first += 4) {
    for (var column = i32(thread); column < columns; column += GROUP_X * GROUP_Y) {
      sum_column(column, corner + vec2i(column, 0) - params.block / 2, first);
    }
    workgroupBarrier();
    let costs = block_costs(place);
    workgroupBarrier();
    #unroll 8
    for (var i = 0; i < RUN; i++) {
      if (first == FLAT) {
        textured |= u32(costs[i].x >= params.texture) << u32(i);
        searches[i] = NEW_SEARCH;
      } else {
        for (var n = 0; n < 4; n++) {
          searches[i] = considered(searches[i], first + n, costs[i][n]);
        }
      }
    }
  }

  var pixels = dst_Run();
  #unroll 8
  for (var i = 0; i < RUN; i++) {
    let at = corner + place + vec2i(i, 0);
    let has_room = all(at >= params.valid.xy) && all(at < params.valid.zw);
    let is_matched = has_room && ((textured >> u32(i)) & 1) != 0 && is_unique(searches[i]);
    pixels[i].x = select(params.unmatched, disparity_of(searches[i]), is_matched);
  }
  store(corner + place, pixels);
}
