#include "../lib/row.wgsl"

// The window's reach from its centre.
const RADIUS;
// The taps sum to 16, so that column sums fit their lanes too.
const NARROW;

// The one-pass filter for u8 with symmetric taps that sum to 256. A row is treated as bytes, whatever its
// channels, and a word's even and odd bytes are filtered as two pairs of 16-bit lanes.

const LANES = 2 * src_WORDS;
const HALF = select(vec2u(0x80008000, 0x8000), vec2u(0x800080, 0), NARROW);
const TAPS = 2 * RADIUS + 1;

fn filter_pair(row: Row, offset: i32) -> u32 {
  var sum = params.across[0] * pair_at(row, offset);
  for (var x = 1; x <= RADIUS; x++) {
    sum += params.across[x] * (pair_at(row, offset - x * src_CHANNELS) + pair_at(row, offset + x * src_CHANNELS));
  }
  return sum;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  // Column sums outgrow 16 bits: x sums both lanes together, and y the upper one, which is then taken out.
  var sums: array<array<vec2u, LANES>, TAPS>;
  for (var y = -2 * RADIUS; y < ROWS; y++) {
    let row = load_row(at + vec2i(0, y + RADIUS));
    for (var lane = 0; lane < LANES; lane++) {
      let pair = filter_pair(row, lane / 2 * 4 + lane % 2);
      let value = vec2u(pair, pair >> 16);
      for (var k = 0; k < TAPS - 1; k++) {
        sums[k][lane] = sums[k + 1][lane] + params.down[abs(k - RADIUS)] * value;
      }
      sums[TAPS - 1][lane] = HALF + params.down[RADIUS] * value;
    }
    if (y >= 0) {
      var words = dst_Words();
      for (var lane = 0; lane < LANES; lane++) {
        let sum = sums[0][lane];
        let wide = ((sum.x - (sum.y << 16)) >> 16) | (sum.y & 0xff0000);
        words[lane / 2] |= select(wide, (sum.x >> 8) & 0xff00ff, NARROW) << u32(lane % 2 * 8);
      }
      store_words(at + vec2i(0, y), words);
    }
  }
}
