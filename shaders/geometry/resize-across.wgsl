#include "resize-sum.wgsl"

// Resamples along the rows. A thread's rows share each weight, and its columns each pixel that is loaded.

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let last = tile_end() - 1;
  var spans: array<vec2i, RUN>;
  for (var i = 0; i < RUN; i++) {
    spans[i] = vec2i(columns[min(at.x + i, last.x)].xy);
  }
  var sums: array<array<Sum, RUN>, ROWS>;
  for (var column = spans[0].x; column <= spans[RUN - 1].y; column++) {
    // Every load comes before the branches, so that they overlap.
    var weights = array<f32, RUN>();
    for (var i = 0; i < RUN; i++) {
      let tap = select(clamp(column, spans[i].x, spans[i].y), column, RUN == 1) - spans[i].x;
      let place = weight_place(min(at.x + i, last.x), params.size.x, tap);
      weights[i] = columns[place.x][place.y];
    }
    var values = array<vec4f, ROWS>();
    for (var y = 0; y < ROWS; y++) {
      values[y] = decode(src_at(vec2i(clamp(column, 0, src_size().x - 1), min(at.y + y, last.y))));
    }
    for (var i = 0; i < RUN; i++) {
      if (RUN == 1 || (column >= spans[i].x && column <= spans[i].y)) {
        for (var y = 0; y < ROWS; y++) {
          sums[y][i] = add_tap(sums[y][i], weights[i], values[y]);
        }
      }
    }
  }
  var pixels: array<dst_Run, ROWS>;
  for (var y = 0; y < ROWS; y++) {
    for (var i = 0; i < RUN; i++) {
      pixels[y][i] = finish(sums[y][i]);
    }
  }
  for (var y = 0; y < ROWS; y++) {
    store(at + vec2i(0, y), pixels[y]);
  }
}
