#include "../lib/row.wgsl"
#include "./extreme.wgsl"

// The element, as a bit for each of its places.
const MASK;

// Any shape within 5 x 5, in one pass. MASK has five bits for each row. Equal rows compile to the same work.

const RADIUS = select(1, 2, (MASK & 0x1f0001f) != 0);
const REACH = 2 * src_CHANNELS;

// The winner of five keys in a row, among those that `bits` selects.
fn across(four: vec4u, fifth: u32, bits: i32) -> u32 {
  let keys = select(vec4(LOSER), four, (vec4(bits) & vec4(1, 2, 4, 8)) != vec4(0));
  // In pairs, which neighbouring pixels share.
  return winner(winner(winner(keys.x, keys.y), winner(keys.z, keys.w)), select(LOSER, fifth, (bits & 16) != 0));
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
    var keys = array<u32, VALUES + 2 * REACH>();
    for (var i = 0; i < VALUES + 2 * REACH; i++) {
      let place = i + VALUES - REACH;
      keys[i] = key_at(row[place / VALUES], place % VALUES);
    }
    var words = src_Words();
    #unroll 16
    for (var i = 0; i < VALUES; i++) {
      let was = open[i];
      let four = vec4(keys[i], keys[i + src_CHANNELS], keys[i + REACH], keys[i + REACH + src_CHANNELS]);
      let fifth = keys[i + 2 * REACH];
      open[i] = vec4u(
        across(four, fifth, BITS),
        winner(was.x, across(four, fifth, BITS >> 5)),
        winner(was.y, across(four, fifth, BITS >> 10)),
        winner(was.z, across(four, fifth, BITS >> 15)),
      );
      put(&words, i, select(open[i].z, winner(was.w, across(four, fifth, BITS >> 20)), RADIUS == 2));
    }
    if (y >= 0) {
      store_words(at + vec2i(0, y), words);
    }
  }
}
