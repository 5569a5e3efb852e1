// Pixels are dealt to the sample's slots in turn, and each bids for its own. This runs twice on a tile: once for
// the bids, and once for the highest bidders to leave their colours.
#include "../lib/random.wgsl"
#include "grid.wgsl"
#include "pixels.wgsl"

override MASKED: bool;

// Never zero, and different for each pixel of a slot. Steps of the golden ratio favour no part of the image.
fn bid_of(slot: i32, turn: i32) -> u32 {
  let start = u32((signed_random(vec2i(slot, -1), params.seed) + 1) * 0x40000000);
  return ((start + u32(turn) * 0x4f1bbcdd) << 1) | 1;
}

// Most values lose, and a load does not hold up other threads.
fn raise(slot: i32, value: u32) {
  if (value > atomicLoad(&bids[slot])) {
    atomicMax(&bids[slot], value);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let origin = run_origin(id);
  var peak = 0u;
  for (var row = 0; row < ROWS; row++) {
    let at = origin + vec2i(0, row);
    if (past_tile(at)) {
      break;
    }
    let pixel = src_at(at);
    if (!counts(pixel) || (MASKED && mask_at(at).x == 0)) {
      continue;
    }
    let index = at.y * src_size().x + at.x;
    let slot = index % SLOTS;
    let bid = bid_of(slot, index / SLOTS);
    if (round_number() == 0) {
      raise(slot, bid);
      peak = max(peak, peak_bits(color_of(pixel)));
    } else if (bid == atomicLoad(&bids[slot])) {
      colors[slot] = color_of(pixel);
    }
  }
  if (peak > 0) {
    raise(SLOTS, peak);
  }
}
