#include "median-weighted.wgsl"

// The median of u8 for any window. Each bit, from the top, is set if over half of the window is at least that
// large. A word's even and odd bytes are counted as two pairs of 16-bit lanes.

const LANE_ONES = vec2u(0x10001);

fn is_opaque(at: vec2i, radius: i32) -> bool {
  var common_bits = 0xffffffffu;
  for (var y = -radius; y <= radius; y++) {
    for (var x = -radius; x < RUN + radius; x++) {
      common_bits &= u32(src_sample(at + vec2i(x, y)).a);
    }
  }
  return common_bits == 255;
}

fn lanes_of(word: u32) -> vec2u {
  return vec2u(word, word >> 8) & vec2u(0xff00ff);
}

// For each byte of the run, how many of its window are at least its bound.
fn count_reaching(at: vec2i, radius: i32, bounds: src_Words) -> array<vec2u, src_WORDS> {
  var counts = array<vec2u, src_WORDS>();
  for (var y = -radius; y <= radius; y++) {
    // A row's counts fit the lanes' upper bytes, where the comparisons leave them.
    var in_row = array<vec2u, src_WORDS>();
    for (var x = -radius; x <= radius; x++) {
      let words = src_sample_words(at + vec2i(x, y));
      for (var i = 0; i < src_WORDS; i++) {
        in_row[i] += (lanes_of(words[i]) + (256 * LANE_ONES - lanes_of(bounds[i]))) & (256 * LANE_ONES);
      }
    }
    for (var i = 0; i < src_WORDS; i++) {
      counts[i] += in_row[i] >> vec2u(8);
    }
  }
  return counts;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  let radius = params.radius;
  if (past_tile(at)) {
    return;
  }
  if (src_TRANSLUCENT && !is_opaque(at, radius)) {
    store_weighted(at, radius);
    return;
  }
  // Takes a count that is a majority to its lane's top bit.
  let lift = u32(0x7fff - 2 * radius * (radius + 1)) * LANE_ONES;
  var median = src_Words();
  for (var bit = 128u; bit != 0; bit >>= 1) {
    var bounds = median;
    for (var i = 0; i < src_WORDS; i++) {
      bounds[i] |= bit * 0x1010101;
    }
    let counts = count_reaching(at, radius, bounds);
    for (var i = 0; i < src_WORDS; i++) {
      let majority = ((counts[i] + lift) >> vec2u(15)) & LANE_ONES;
      median[i] |= bit * (majority.x | (majority.y << 8));
    }
  }
  store_words(at, median);
}
