// Samples the input `src` at a float position; pixel centres are whole numbers.
#include "./alpha.wgsl"

// The window's side: 1 is nearest, 2 linear, 4 cubic and 8 Lanczos.
const TAPS;

// Positions are clamped to this, so that taps and border periods fit an i32.
const FARTHEST = 1073741824.0;
const CUBIC_SHARPNESS = -0.75;

// OpenCV's Lanczos window moves in steps of one over this.
const LANCZOS_STEPS = 32.0;
// A float from this up to twice this holds a whole number in its low bits.
const WHOLE_BIAS = 8388608.0;
// Likewise for a 16-bit float.
const BYTE_BIAS = 1024.0;
// Whether `quick_pixel` serves this variant.
const QUICK = TAPS == 1 || (TAPS == 2 && src_DEPTH == 0);

// From 0 to pi / 2. The built-in `sin` is good to 11 bits only.
fn sine(angle: vec2f) -> vec2f {
  var series = vec2f(1);
  for (var term = 0; term < 5; term++) {
    let n = 10 - 2 * term;
    series = 1 - series * angle * angle * (1 / f32(n * (n + 1)));
  }
  return angle * series;
}

// Lanczos weights lack a factor that all the taps share.
fn tap_weight(tap: i32, fraction: vec2f) -> vec2f {
  let offset = fraction - f32(tap - (TAPS - 1) / 2);
  let gap = abs(offset);
  if (TAPS == 2) {
    return 1 - gap;
  }
  if (TAPS == 8) {
    let lobe = sine(min(gap, 4 - gap) * radians(45)) * select(-1.0, 1.0, (tap & 1) == 1);
    return select(lobe / (offset * gap), vec2f(f32(tap == 3)), fraction == vec2f());
  }
  if (tap == 1 || tap == 2) {
    return ((CUBIC_SHARPNESS + 2) * gap - (CUBIC_SHARPNESS + 3)) * gap * gap + 1;
  }
  return CUBIC_SHARPNESS * (gap - 1) * (gap - 2) * (gap - 2);
}

// Each tap's weight across and down.
fn window_weights(fraction: vec2f) -> array<vec2f, TAPS> {
  var weights = array<vec2f, TAPS>();
  var total = vec2f();
  for (var tap = 0; tap < TAPS; tap++) {
    weights[tap] = tap_weight(tap, fraction);
    total += weights[tap];
  }
  if (TAPS == 8) {
    for (var tap = 0; tap < TAPS; tap++) {
      weights[tap] /= total;
    }
  }
  return weights;
}

// Pass `inside` as a literal, so that each call compiles only the loads that it needs.
fn weigh_window(first: vec2i, fraction: vec2f, inside: bool) -> src_Pixel {
  let weigh_alpha = src_TRANSLUCENT || (src_ALPHA && !inside);
  // A bound that arrives at run time keeps a large window's border arithmetic from being unrolled.
  let columns = TAPS + select(0, i32(uniforms.zero), TAPS > 2 && !inside);
  let rows = select(columns, TAPS + i32(uniforms.zero), TAPS > 4);
  let weights = window_weights(fraction);
  var sum = vec4f();
  var opaque = true;
  for (var y = 0; y < rows; y++) {
    var row = vec4f();
    for (var x = 0; x < columns; x++) {
      var tap: vec4f;
      if (inside) {
        tap = vec4f(src_at(first + vec2i(x, y)));
      } else {
        tap = vec4f(src_sample(first + vec2i(x, y)));
      }
      if (weigh_alpha) {
        opaque &= tap.a == src_WHITE;
        tap = premultiply(tap, src_WHITE);
      }
      row += tap * weights[x].x;
    }
    sum += row * weights[y].y;
  }
  if (src_ALPHA && opaque) {
    sum.a = src_WHITE;
  } else if (src_ALPHA) {
    sum = unpremultiply(sum, src_WHITE);
    // Negative weights overshoot, and floats do not saturate.
    sum.a = clamp(sum.a, 0, src_WHITE);
  }
  return src_saturate(sum);
}

// Bytes as the floats BYTE_BIAS + byte. GPUs widen 16-bit floats several times faster than they convert integers.
fn biased(word: u32) -> vec4f {
  let even = unpack2x16float((word & 0x00ff00ff) | 0x64006400);
  let odd = unpack2x16float(((word >> 8) & 0x00ff00ff) | 0x64006400);
  return vec4f(even.x, odd.x, even.y, odd.y);
}

// Rounds half to even. A one that arrives at run time keeps the addition from moving into earlier sums.
fn unbiased(value: vec4f) -> vec4i {
  let one = rounded_here(vec4f(1));
  return bitcast<vec4i>(fma(value, one, vec4f(WHOLE_BIAS - BYTE_BIAS))) & vec4i(255);
}

// Unlike `mix`, this takes the difference first, which is exact for biased values.
fn lerp(start: vec4f, end: vec4f, fraction: f32) -> vec4f {
  return fma(end - start, vec4f(fraction), start);
}

fn word_at(at: vec2i) -> u32 {
  return src_load_pixel(src_address(at))[0];
}

fn weighed(word: u32) -> vec4f {
  return premultiply(biased(word) - BYTE_BIAS, 255);
}

// A window inside the image, with no branch. Unless it `weighs` by alpha, the result is right only if
// `quick_holds` for it.
fn quick_pixel(first: vec2i, fraction: vec2f, weighs: bool) -> src_Pixel {
  if (TAPS == 1) {
    return src_at(first);
  }
  let a = word_at(first);
  let b = word_at(first + vec2i(1, 0));
  let c = word_at(first + vec2i(0, 1));
  let d = word_at(first + vec2i(1, 1));
  let top = lerp(biased(a), biased(b), fraction.x);
  let bottom = lerp(biased(c), biased(d), fraction.x);
  var pixel = unbiased(lerp(top, bottom, fraction.y));
  if (src_ALPHA) {
    pixel.a = select(255, i32((a & b & c & d) >> 24), src_TRANSLUCENT);
  }
  if (src_TRANSLUCENT && weighs) {
    let mean = lerp(lerp(weighed(a), weighed(b), fraction.x), lerp(weighed(c), weighed(d), fraction.x), fraction.y);
    return select(src_saturate(unpremultiply(mean, 255)), src_Pixel(pixel), pixel.a == 255);
  }
  return src_Pixel(pixel);
}

// Windows with a translucent tap need weighting by alpha.
fn quick_holds(pixel: src_Pixel) -> bool {
  return TAPS == 1 || !src_TRANSLUCENT || f32(pixel.a) == src_WHITE;
}

// Whether `quick_at` takes a position, given as bits: those of negative numbers and NaN compare as too large.
fn quick_covers(bits: vec2u) -> bool {
  return all(bits < bitcast<vec2u>(min(vec2f(src_size()) - TAPS / 2.0, vec2f(WHOLE_BIAS))));
}

fn whole_part(position: vec2f) -> vec2f {
  return select(floor(position), round(position), TAPS == 1);
}

fn quick_at(position: vec2f, weighs: bool) -> src_Pixel {
  let whole = whole_part(position);
  return quick_pixel(bitcast<vec2i>(whole + WHOLE_BIAS) - bitcast<i32>(f32(WHOLE_BIAS)), position - whole, weighs);
}

fn interpolate_inside(first: vec2i, fraction: vec2f) -> src_Pixel {
  if (QUICK) {
    return quick_pixel(first, fraction, true);
  }
  return weigh_window(first, fraction, true);
}

// NaN and infinity give the border value, whatever the border.
fn interpolate(position: vec2f) -> src_Pixel {
  // Compilers drop comparisons with NaN, so test the bits.
  if (any((bitcast<vec2u>(position) & vec2u(0x7fffffff)) >= vec2u(0x7f800000))) {
    return src_border_value();
  }
  var place = clamp(position, vec2f(-FARTHEST), vec2f(FARTHEST));
  if (TAPS == 8) {
    place = round(place * LANCZOS_STEPS) * (1 / LANCZOS_STEPS);
  }
  let whole = whole_part(place);
  let first = vec2i(whole) - (TAPS - 1) / 2;
  let fraction = place - whole;
  if (all(vec2u(first) < vec2u(max(src_size() - (TAPS - 1), vec2i())))) {
    return interpolate_inside(first, fraction);
  }
  if (src_BORDER == BORDER_CONSTANT && any(vec2u(first + (TAPS - 1)) >= vec2u(src_size() + (TAPS - 1)))) {
    return src_border_value();
  }
  if (TAPS == 1) {
    return src_sample(first);
  }
  return weigh_window(first, fraction, false);
}
