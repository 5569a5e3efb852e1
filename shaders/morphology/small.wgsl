#include "../lib/row.wgsl"
#include "./extreme.wgsl"

// Any shape within 5 x 5, in one pass. MASK has five bits for each row. Equal rows compile to the same work.

const RADIUS = select(1, 2, (MASK & 0x1f0001f) != 0);

fn tap(row: Row, index: i32, x: i32, bits: i32) -> u32 {
  let place = index + VALUES + (x - 2) * src_CHANNELS;
  return select(LOSER, key_at(row[place / VALUES], place % VALUES), ((bits >> u32(x)) & 1) != 0);
}

fn across(row: Row, index: i32, bits: i32) -> u32 {
  // In pairs, which neighbouring pixels share.
  let left = winner(tap(row, index, 0, bits), tap(row, index, 1, bits));
  let right = winner(tap(row, index, 2, bits), tap(row, index, 3, bits));
  return winner(winner(left, right), tap(row, index, 4, bits));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  const BITS = MASK >> (10 - 5 * RADIUS);
  // For each value, the winners so far of the windows that have had one to four rows.
  var open: array<vec4u, VALUES>;
  for (var y = -2 * RADIUS; y < ROWS; y++) {
    let row = load_row(at + params.shift + vec2i(0, y + RADIUS));
    var words = src_Words();
    #unroll 16
    for (var i = 0; i < VALUES; i++) {
      let was = open[i];
      open[i] = vec4u(
        across(row, i, BITS),
        winner(was.x, across(row, i, BITS >> 5)),
        winner(was.y, across(row, i, BITS >> 10)),
        winner(was.z, across(row, i, BITS >> 15)),
      );
      put(&words, i, select(open[i].z, winner(was.w, across(row, i, BITS >> 20)), RADIUS == 2));
    }
    if (y >= 0) {
      store_words(at + vec2i(0, y), words);
    }
  }
}
