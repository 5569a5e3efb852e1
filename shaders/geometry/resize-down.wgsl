#include "resize-sum.wgsl"

// Resamples down the columns. Each run that is loaded feeds all of the thread's rows that it lies under.

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var spans: array<vec2i, ROWS>;
  for (var y = 0; y < ROWS; y++) {
    spans[y] = vec2i(rows[min(at.y + y, tile_end().y - 1)].xy);
  }
  var sums: array<array<Sum, RUN>, ROWS>;
  for (var row = spans[0].x; row <= spans[ROWS - 1].y; row++) {
    let pixels = src_run(vec2i(at.x, clamp(row, 0, src_size().y - 1)));
    var values: array<vec4f, RUN>;
    for (var i = 0; i < RUN; i++) {
      values[i] = decode(pixels[i]);
    }
    for (var y = 0; y < ROWS; y++) {
      if (row >= spans[y].x && row <= spans[y].y) {
        let place = weight_place(at.y + y, params.size.y, row - spans[y].x);
        let weight = rows[place.x][place.y];
        for (var i = 0; i < RUN; i++) {
          sums[y][i] = add_tap(sums[y][i], weight, values[i]);
        }
      }
    }
  }
  for (var y = 0; y < ROWS; y++) {
    var pixels: dst_Run;
    for (var i = 0; i < RUN; i++) {
      pixels[i] = finish(sums[y][i]);
    }
    store(at + vec2i(0, y), pixels);
  }
}
