// Finds the level with the most variance between the classes. Where levels tie, OpenCV's choice depends on how
// its doubles round, level after level. That is slow to follow, so only the levels that tie follow it.
#include "../lib/f64.wgsl"

const ONE = vec2u(0, 0x3ff00000);
// The high word of 2^-23. A smaller share of the pixels is no class.
const LEAST_SHARE = 0x3e800000;
// In units of the last place: far more than the two ways of rounding differ by.
const NEAR = vec2u(1 << 28, 0);

var<workgroup> variances: array<vec2u, 256>;

// For normal doubles with a >= 0 and b > 0.
fn divide(a: vec2u, b: vec2u) -> vec2u {
  let divisor = f64_significand(b);
  var rest = f64_significand(a);
  var quotient = vec2u();
  for (var bit = 0; bit < 56; bit++) {
    let fits = !u64_less(rest, divisor);
    rest = u64_left(select(rest, u64_add(rest, u64_negate(divisor)), fits), 1);
    quotient = u64_left(quotient, 1) | vec2u(u32(fits), 0);
  }
  quotient.x |= u32(!u64_is_zero(rest));
  return f64_from_parts(0, quotient, f64_exponent(a) - f64_exponent(b) - 55);
}

fn subtract(a: vec2u, b: vec2u) -> vec2u {
  return f64_add(a, b ^ vec2u(0, F64_SIGN));
}

// The variance when `level` ends the dark class, which is built in one step or a level at a time.
fn variance(level: u32, stepwise: bool, pixels: u32, scale: vec2u, mean: vec2u) -> vec2u {
  var dark = vec2u();
  var dark_mean = vec2u();
  for (var next = 0u; next <= level;) {
    let last = select(level, next, stepwise);
    var count = 0u;
    var sum = vec2u();
    for (; next <= last; next++) {
      count += bins[next];
      // OpenCV forgets the levels of the pixels that came while the class was too small.
      sum = u64_add(sum, u64_product(next, select(0, bins[next], count > (pixels - 1) >> 23)));
    }
    let share = f64_multiply(f64_from_u64(vec2u(count, 0)), scale);
    let added = f64_multiply(f64_from_u64(select(sum, vec2u(last, 0), stepwise)), select(scale, share, stepwise));
    let moment = f64_add(f64_multiply(dark_mean, dark), added);
    dark = f64_add(dark, share);
    if (dark.y >= LEAST_SHARE) {
      dark_mean = divide(moment, dark);
    }
  }
  let light = subtract(ONE, dark);
  if (min(i32(dark.y), i32(light.y)) < LEAST_SHARE) {
    return vec2u();
  }
  let gap = subtract(dark_mean, divide(subtract(mean, f64_multiply(dark, dark_mean)), light));
  return f64_multiply(f64_multiply(f64_multiply(dark, light), gap), gap);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(local_invocation_index) thread: u32) {
  var pixels = 0u;
  var sum = vec2u();
  for (var level = 0u; level < 256; level++) {
    pixels += bins[level];
    sum = u64_add(sum, u64_product(level, bins[level]));
  }
  let scale = divide(ONE, f64_from_u64(vec2u(max(pixels, 1), 0)));
  let mean = f64_multiply(f64_from_u64(sum), scale);

  var best = 0u;
  var most = vec2u();
  var tied = false;
  for (var turn = 0; turn < 2; turn++) {
    for (var level = thread; level < 256; level += GROUP_X) {
      // An empty level only repeats the variance of the one before.
      if (bins[level] != 0 && (turn == 0 || (tied && u64_less(most, u64_add(variances[level], NEAR))))) {
        variances[level] = variance(level, tied, pixels, scale, mean);
      }
    }
    workgroupBarrier();
    if (turn == 0 || tied) {
      most = vec2u();
      var second = vec2u();
      for (var level = 0u; level < 256; level++) {
        let own = variances[level];
        let leads = u64_less(most, own);
        second = select(select(second, own, u64_less(second, own)), most, leads);
        most = select(most, own, leads);
        best = select(best, level, leads);
      }
      tied = u64_less(most, u64_add(second, NEAR)) && most.y != 0;
    }
    workgroupBarrier();
  }
  if (thread == 0) {
    var run: dst_Run;
    run[0].x = i32(best);
    store(vec2i(), run);
  }
}
