#include "pyramid.wgsl"

// Source row `y` at twice the width, from output column `x`. The border replicates, but OpenCV reflects at the
// top and on the left.
fn doubled_row(x: i32, y: i32) -> Sums {
  var run = src_sample_run(vec2i((x - 1) >> 1, abs(y)));
  if (x == 0) {
    run[0] = run[2];
  }
  // Values from the odd column at or before x: between two source pixels, then on one.
  var values = array<vec4f, RUN + 2>();
  for (var i = 0; i <= RUN / 2; i++) {
    let left = weighed(run[i]);
    let middle = weighed(run[i + 1]);
    values[2 * i] = 4 * (left + middle);
    values[2 * i + 1] = left + 6 * middle + weighed(run[min(i + 2, RUN - 1)]);
  }
  var sums = Sums();
  for (var i = 0; i < RUN; i++) {
    sums[i] = select(values[i], values[i + 1], (x & 1) == 0);
  }
  return sums;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var above = Sums();
  var centre = Sums();
  // Two early rounds fill the window. A tile may start on an odd row, which splits a pair between threads.
  let end = min(at.y + ROWS, tile_end().y);
  for (var y = (at.y & ~1) - 4; y < end; y += 2) {
    let below = doubled_row(at.x, y / 2 + 1);
    for (var row = max(y, at.y); row < min(y + 2, end); row++) {
      var sums = Sums();
      for (var i = 0; i < RUN; i++) {
        sums[i] = select(4 * (centre[i] + below[i]), above[i] + 6 * centre[i] + below[i], row == y);
      }
      store_sums(vec2i(at.x, row), sums);
    }
    above = centre;
    centre = below;
  }
}
