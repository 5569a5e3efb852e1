// One level of both pyramids, with the values that pyrDown gives.
#include "lucas-kanade-pyramid.wgsl"

// The filter is 1 4 6 4 1. These are the taps around the middle one.
const OFFSETS = vec4i(-2, -1, 1, 2);
const TAPS = vec4i(1, 4, 4, 1);
const MIDDLE_TAP = 6;

// For each frame, the weighted sum of four pixels.
fn tapped(level: Level, x: vec4i, y: vec4i) -> vec2i {
  return vec2i(dot(TAPS, prev_greys(level, x, y)), dot(TAPS, next_greys(level, x, y)));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = thread_index(id);
  if (past_line(index)) {
    return;
  }
  let finer = level_of(params.level - 1);
  let level = level_of(params.level);
  let middle = 2 * vec2i(i32(index) % level.size.x, i32(index) / level.size.x);
  let columns = reflected(middle.x + OFFSETS, finer.size.x);
  let rows = reflected(middle.y + OFFSETS, finer.size.y);

  let center = vec2i(prev_greys(finer, middle.xxxx, middle.yyyy).x, next_greys(finer, middle.xxxx, middle.yyyy).x);
  let arms = tapped(finer, columns, middle.yyyy) + tapped(finer, middle.xxxx, rows);
  var sums = MIDDLE_TAP * (MIDDLE_TAP * center + arms);
  #unroll 4
  for (var row = 0; row < 4; row++) {
    sums += TAPS[row] * tapped(finer, columns, vec4i(rows[row]));
  }
  let greys = vec2u(sums + 128) / 256;
  pyramid[level.start + i32(index)] = greys.x | (greys.y << 16);
}
