#include "resize-sum.wgsl"

// Resamples along the rows. A thread's rows share each weight.

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let last = tile_end() - 1;
  var pixels: array<dst_Run, ROWS>;
  for (var i = 0; i < RUN; i++) {
    let x = min(at.x + i, last.x);
    let span = vec2i(columns[x].xy);
    var sums = array<Sum, ROWS>();
    for (var tap = 0; tap <= span.y - span.x; tap++) {
      let place = weight_place(x, params.size.x, tap);
      let weight = columns[place.x][place.y];
      let column = clamp(span.x + tap, 0, src_size().x - 1);
      for (var y = 0; y < ROWS; y++) {
        sums[y] = add_tap(sums[y], weight, decode(src_at(vec2i(column, min(at.y + y, last.y)))));
      }
    }
    for (var y = 0; y < ROWS; y++) {
      pixels[y][i] = finish(sums[y]);
    }
  }
  for (var y = 0; y < ROWS; y++) {
    store(at + vec2i(0, y), pixels[y]);
  }
}
