#include "../lib/alpha.wgsl"

// Colour counts in proportion to its alpha.
override WEIGH_ALPHA: bool;

fn weighed(pixel: src_Pixel) -> vec4f {
  if (WEIGH_ALPHA) {
    return premultiply(vec4f(pixel), src_WHITE);
  }
  return vec4f(pixel);
}

// Zero taps pad the lists, and must not spread an infinity or NaN from outside the window.
fn add_tap(sum: vec4f, tap: f32, value: vec4f) -> vec4f {
  if (src_FLOAT) {
    return select(sum + tap * value, sum, tap == 0);
  }
  return sum + tap * value;
}
