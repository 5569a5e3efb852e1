#include "../filters/median-keys.wgsl"

// The least value wins, not the greatest.
const ERODE;
// The image may have transparent pixels.
override HIDES: bool;

// The values of a run, whatever its channels.
const VALUES = RUN * src_CHANNELS;
const HIGHEST = select(0xffffffffu, 0xff800000u, src_FLOAT);
// The key that never wins.
const LOSER = select(~HIGHEST, HIGHEST, ERODE);

fn winner(a: u32, b: u32) -> u32 {
  return select(max(a, b), min(a, b), ERODE);
}

fn top_bits(words: src_Words, index: i32) -> u32 {
  let byte = index * VALUE_BYTES;
  return words[byte / 4] << (SPARE_BITS - u32(byte % 4 * 8));
}

// The colour of a transparent pixel is hidden, so it takes no part.
fn key_at(words: src_Words, index: i32) -> u32 {
  let hidden = HIDES && (top_bits(words, index | 3) >> SPARE_BITS) == 0;
  return select(key_of(top_bits(words, index)), LOSER, hidden);
}
