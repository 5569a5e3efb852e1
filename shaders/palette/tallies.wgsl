// What a round learns of each centre's members: the sums of their offsets from it, their count, and a stray.
#include "grid.wgsl"

const COUNT = 4;
const STRAY = 5;
const FIELDS = 6;

// Over the image a field takes two words, the low one first.
fn word_of(index: i32, field: i32) -> i32 {
  return 2 * (index * FIELDS + field);
}

// A stray is a member's offset in one word, so that `atomicMax` finds one of the furthest: the exponent of its
// squared length, and then six bits for each channel. No offset gives zero.
const STRAY_SHIFTS = vec4u(0, 6, 12, 18);

fn stray_step(exponent: u32) -> f32 {
  return ldexp(1f / 31, (i32(exponent) - 125) / 2);
}

fn pack_stray(offset: vec4f) -> u32 {
  let exponent = bitcast<u32>(dot(offset, offset)) >> 23;
  let steps = vec4u(round(offset / stray_step(exponent)) + 32) << STRAY_SHIFTS;
  return select((exponent << 24) | steps.x | steps.y | steps.z | steps.w, 0, exponent == 0);
}

fn unpack_stray(stray: u32) -> vec4f {
  return round((vec4f((vec4u(stray) >> STRAY_SHIFTS) & vec4u(63)) - 32) * stray_step(stray >> 24));
}
