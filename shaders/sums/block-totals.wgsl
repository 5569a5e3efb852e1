#include "strip.wgsl"
// Gives `lefts` the totals of each block's rows, and `tops` the block's own integral along its bottom edge.

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let block = vec2i(group.xy);
  let lane = i32(thread);
  let origin = strip_origin(block, lane);
  hold_strip(origin);

  // Entry i sums the strip's first i + 1 columns.
  var columns = array<Sums, RUN>();
  for (var row = 0; row < rolled(BLOCK_ROWS, !HELD); row++) {
    let run = strip_row(origin, row);
    var across = Sums();
    for (var i = 0; i < RUN; i++) {
      across = plus(across, term(run[i]));
      columns[i] = plus(columns[i], across);
    }
    lines[row][lane] = across;
  }
  lines[BLOCK_ROWS][lane] = columns[RUN - 1];
  workgroupBarrier();
  if (lane < LINES) {
    lefts[left_index(block, lane)] = scan_line(lane, Sums());
  }
  workgroupBarrier();

  let before = lines[BLOCK_ROWS][lane];
  let first = top_index(block.y, origin.x);
  tops[first] = before;
  for (var i = 1; i < RUN; i++) {
    tops[first + i] = plus(before, columns[i - 1]);
  }
}
