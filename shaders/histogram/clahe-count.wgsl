// Adds a tile into each cell's 256 bins. A workgroup takes a strip of one cell.
#include "bins.wgsl"
#include "luma.wgsl"


@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let cell = vec2i(i32(group.x) / params.strips, i32(group.y));
  // The tiles at the right and the bottom also count the padding.
  let limit = select(tile_end(), params.grid * params.cell, tile_end() == src_size());
  let start = max(cell * params.cell, tile_start());
  let end = min((cell + 1) * params.cell, limit);
  if (any(start >= end)) {
    return;
  }
  let strip = i32(group.x) % params.strips;
  let height = (end.y - start.y + params.strips - 1) / params.strips;
  let top = start.y + strip * height;
  let left = start.x & -RUN;
  let across = (end.x - left + RUN - 1) / RUN;
  for (var run = i32(thread); run < across * min(height, end.y - top); run += GROUP_X * GROUP_Y) {
    let at = vec2i(left + run % across * RUN, top + run / across);
    let pixels = src_sample_run(at);
    for (var i = 0; i < RUN; i++) {
      let hidden = src_TRANSLUCENT && pixels[i].a == 0;
      let inside = u32(at.x + i - start.x) < u32(end.x - start.x);
      tally(u32(luma(pixels[i], src_CHANNELS)), inside & !hidden, thread);
    }
  }
  workgroupBarrier();
  for (var level = thread; level < 256; level += GROUP_X * GROUP_Y) {
    atomicAdd(&bins[u32(cell.y * params.grid.x + cell.x) * 256 + level], tallied(level));
  }
}
