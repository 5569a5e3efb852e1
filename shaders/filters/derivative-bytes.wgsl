#include "../lib/row.wgsl"

// The window's reach from its centre.
const RADIUS;

// u8 to i16 in one pass. A row is treated as bytes, whatever its channels, and a word's even and odd bytes
// are filtered as two pairs of 16-bit lanes.

const LANES = 2 * src_WORDS;
const TAPS = 2 * RADIUS + 1;
// Keeps each finished lane positive, so that the lower one has not borrowed from the upper.
const BIAS = 0x80008000u;

// The taps across, then the taps down. Negative ones work by wrapping.
fn tap(index: i32) -> u32 {
  return bitcast<u32>(params.taps[index / 4][index % 4]);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var sums: array<array<u32, LANES>, TAPS>;
  for (var y = -2 * RADIUS; y < ROWS; y++) {
    let row = load_row(at + vec2i(0, y + RADIUS));
    #unroll 8
    for (var lane = 0; lane < LANES; lane++) {
      var across = 0u;
      for (var x = 0; x < TAPS; x++) {
        across += tap(x) * pair_at(row, lane / 2 * 4 + lane % 2 + (x - RADIUS) * src_CHANNELS);
      }
      for (var k = 0; k < TAPS - 1; k++) {
        sums[k][lane] = sums[k + 1][lane] + tap(2 * TAPS - 1 - k) * across;
      }
      sums[TAPS - 1][lane] = BIAS + tap(TAPS) * across;
    }
    if (y >= 0) {
      var words = dst_Words();
      for (var word = 0; word < src_WORDS; word++) {
        let lane = 2 * word;
        let even = sums[0][lane];
        let odd = sums[0][lane + 1];
        words[lane] = ((even & 0xffff) | (odd << 16)) ^ BIAS;
        words[lane + 1] = ((even >> 16) | (odd & 0xffff0000)) ^ BIAS;
      }
      store_words(at + vec2i(0, y), words);
    }
  }
}
