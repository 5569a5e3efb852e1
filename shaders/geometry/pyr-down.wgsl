#include "pyramid.wgsl"

// Filters a source row at every second pixel from `at`.
fn halved_row(at: vec2i) -> Sums {
  let y = fold(at.y, src_size().y, src_BORDER);
  let address = src_address(vec2i(at.x, y));
  const STEP = RUN * src_BYTES;
  // The thread's two runs and one on either side, in flight together. Those that cross an edge are then replaced.
  var words = array<src_Words, 4>();
  if (src_aligned(address)) {
    for (var n = 0; n < 4; n++) {
      words[n] = src_load_aligned(address + (n - 1) * STEP);
    }
  } else {
    for (var n = 0; n < 4; n++) {
      words[n] = src_load_unaligned(address + (n - 1) * STEP);
    }
  }
  var runs = array<src_Run, 4>();
  for (var n = 0; n < 4; n++) {
    let start = at + vec2i((n - 1) * RUN, 0);
    if (!src_run_inside(start)) {
      words[n] = src_edge_words(start, y);
    }
    runs[n] = src_unpack(words[n]);
  }
  var taps = array<vec4f, 2 * RUN + 3>();
  for (var x = RUN - 2; x <= 3 * RUN; x++) {
    taps[x - RUN + 2] = weighed(runs[x / RUN][x % RUN]);
  }
  var sums = Sums();
  for (var i = 0; i < RUN; i++) {
    sums[i] = taps[2 * i] + taps[2 * i + 4] + 4 * (taps[2 * i + 1] + taps[2 * i + 3]) + 6 * taps[2 * i + 2];
  }
  return sums;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  // Running sums of the next two outputs. Each even source row completes one.
  var first = Sums();
  var second = Sums();
  for (var y = 2 * at.y - 2; y <= 2 * min(at.y + ROWS, tile_end().y); y++) {
    let row = halved_row(vec2i(2 * at.x, y));
    let even = (y & 1) == 0;
    for (var i = 0; i < RUN; i++) {
      first[i] += select(4f, 1, even) * row[i];
      second[i] += select(4f, 6, even) * row[i];
    }
    if (even) {
      if (y > 2 * at.y) {
        store_sums(vec2i(at.x, y / 2 - 1), first);
      }
      first = second;
      second = row;
    }
  }
}
