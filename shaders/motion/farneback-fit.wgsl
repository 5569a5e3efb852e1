// Fits a quadratic around each pixel of both frames.
#include "farneback-quadratic.wgsl"

const BLOCK = vec2i(GROUP_X, GROUP_Y * ROWS);
const SPAN = GROUP_X + 2 * POLY_N;

var<workgroup> columns: array<mat2x3f, SPAN * BLOCK.y>;

fn save(at: vec2i, frame: i32, fit: Quadratic) {
  let values = array(fit.slope.x, fit.slope.y, fit.curve.x, fit.curve.y, fit.curve.z);
  #unroll 5
  for (var term = 0; term < TERMS; term++) {
    terms[area_index(at, frame * TERMS + term)] = values[term];
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let corner = area_start() + vec2i(group.xy) * BLOCK;
  for (var index = i32(thread); index < SPAN * BLOCK.y; index += GROUP_X * GROUP_Y) {
    columns[index] = filtered_column(corner + vec2i(index % SPAN - POLY_N, index / SPAN));
  }
  workgroupBarrier();

  for (var row = 0; row < ROWS; row++) {
    let place = vec2i(local.xy) + vec2i(0, row * GROUP_Y);
    var before = Quadratic();
    var after = Quadratic();
    for (var offset = -POLY_N; offset <= POLY_N; offset++) {
      let column = columns[place.y * SPAN + place.x + POLY_N + offset];
      before = with_column(before, column[PREV], offset);
      after = with_column(after, column[NEXT], offset);
    }
    if (in_area(corner + place)) {
      save(corner + place, PREV, before);
      save(corner + place, NEXT, after);
    }
  }
}
