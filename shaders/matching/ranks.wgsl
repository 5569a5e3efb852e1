// Each level's quota of `corners` is found without sorting. A corner has a rank of eight bytes, the least being the
// best, and `cuts` gains one byte a round of the last rank to be taken. Its third word counts the corners that are
// known to come before that one.
#include "levels.wgsl"

const DIGITS = 256;

// Equal responses go by a scrambling of the position, which spreads those that are taken over the image.
fn rank_of(index: u32) -> vec2u {
  return vec2u(~corners_item(index, 1), corners_item(index, 0) * 0x9e3779b1);
}

fn level_of(index: u32) -> u32 {
  return level_at(i32(corners_item(index, 0) / params.width)).index;
}

// Where this round's byte lies in its word.
fn digit_shift() -> u32 {
  return 24 - 8 * (params.digit % 4);
}
