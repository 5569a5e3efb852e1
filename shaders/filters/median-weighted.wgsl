#include "median-keys.wgsl"

// For small windows with transparency: each pixel votes on colour with the weight of its alpha, so hidden colour
// has no say. Where all are opaque this is the plain median, which alpha itself always takes.

// Keys of up to 16 bits are compared as floats, which is faster: they are added to the bits of 2^23.
const LEVEL_BASE = select(0u, 0x4b000000u, SPARE_BITS > 0);

fn is_above(level: u32, limit: u32) -> f32 {
  if (SPARE_BITS > 0) {
    return saturate(bitcast<f32>(level) - bitcast<f32>(limit));
  }
  return f32(level > limit);
}

// For a pixel and the one below it: the greatest keys that over half of the votes reach, found a bit at a time.
// The windows are loaded once, and stay in registers.
fn weighted_pair(at: vec2i, channel: i32) -> Keys {
  var levels = array<array<u32, SIZE>, SIZE + 1>();
  var votes = array<array<f32, SIZE>, SIZE + 1>();
  var total = vec2f();
  #unroll 6
  for (var y = 0; y < SIZE + 1; y++) {
    var in_row = 0.0;
    for (var x = 0; x < SIZE; x++) {
      let pixel = src_sample(at + vec2i(x, y) - RADIUS);
      levels[y][x] = (key_of(bitcast<vec4u>(pixel)[channel] << SPARE_BITS) >> SPARE_BITS) | LEVEL_BASE;
      votes[y][x] = clamp(f32(pixel.a), 0, src_WHITE);
      in_row += votes[y][x];
    }
    total += select(vec2f(), vec2f(in_row), vec2(y != SIZE, y != 0));
  }
  var median = Keys(LEVEL_BASE);
  for (var bit = 0x80000000u >> SPARE_BITS; bit != 0; bit >>= 1) {
    let limit = median + (bit - 1);
    var lead = total * -0.5;
    #unroll 5
    for (var y = 0; y < SIZE; y++) {
      for (var x = 0; x < SIZE; x++) {
        lead.x += votes[y][x] * is_above(levels[y][x], limit.x);
        lead.y += votes[y + 1][x] * is_above(levels[y + 1][x], limit.y);
      }
    }
    median = select(median, median + bit, lead > vec2f());
  }
  return select(Keys(key_of(0)), median << Keys(SPARE_BITS), total > vec2f());
}

fn weighted_medians(at: vec2i, channel: i32) -> array<Keys, RUN> {
  var found = array<Keys, RUN>();
  for (var x = 0; x < RUN; x++) {
    // Shifting the results along keeps them in registers while this loop stays rolled.
    for (var i = 1; i < RUN; i++) {
      found[i - 1] = found[i];
    }
    found[RUN - 1] = weighted_pair(at + vec2i(x, 0), channel);
  }
  return found;
}
