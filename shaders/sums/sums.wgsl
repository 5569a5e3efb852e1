#include "../lib/f64.wgsl"
// Running sums, one a channel: doubles for float input, else 64-bit integers, or 32-bit ones for an i32 result.

// Sums the squares of the values.
override SQUARED: bool;

const WIDE = dst_BYTES != 4 * dst_CHANNELS || dst_FLOAT;
// Low words, then high. Narrow sums have no high words, so the work on those compiles away.
const HIGH = select(0, src_CHANNELS, WIDE);
alias Sums = array<u32, HIGH + src_CHANNELS>;

// A loop bound that compilers cannot unroll if `hidden`. Unrolled 64-bit arithmetic takes seconds to compile.
fn rolled(count: i32, hidden: bool) -> i32 {
  return count + select(0, i32(uniforms.zero), hidden);
}

fn sum_of(sums: Sums, channel: i32) -> vec2u {
  return vec2u(sums[channel], sums[HIGH + channel]);
}

fn set_sum(sums: ptr<function, Sums>, channel: i32, sum: vec2u) {
  (*sums)[HIGH + channel] = sum.y;
  (*sums)[channel] = sum.x;
}

fn plus(a: Sums, b: Sums) -> Sums {
  var sums = Sums();
  for (var c = 0; c < src_CHANNELS; c++) {
    if (src_FLOAT) {
      set_sum(&sums, c, f64_add(sum_of(a, c), sum_of(b, c)));
    } else {
      set_sum(&sums, c, u64_add(sum_of(a, c), sum_of(b, c)));
    }
  }
  return sums;
}

// What a pixel adds.
fn term(pixel: src_Pixel) -> Sums {
  var sums = Sums();
  for (var c = 0; c < src_CHANNELS; c++) {
    let bits = bitcast<u32>(pixel[c]);
    var value = select(vec2u(bits, u32(i32(bits) >> 31)), vec2u(bits * bits, 0), SQUARED);
    if (src_FLOAT) {
      value = f64_from_f32_bits(bits);
      if (SQUARED) {
        value = f64_multiply(value, value);
      }
    }
    set_sum(&sums, c, value);
  }
  return sums;
}
