// Samples the input `src` at a float position; pixel centres are whole numbers.
// The constant TAPS is the window's side: 1 is nearest, 2 linear and 4 cubic.
#include "./alpha.wgsl"

// Positions are clamped to this, so that taps and border periods fit an i32.
const FARTHEST = 1073741824.0;
const CUBIC_SHARPNESS = -0.75;

// The weights across and down of the window's tap number `tap`.
fn tap_weight(tap: i32, fraction: vec2f) -> vec2f {
  let gap = abs(fraction - f32(tap - (TAPS - 1) / 2));
  if (TAPS == 2) {
    return 1 - gap;
  }
  if (tap == 1 || tap == 2) {
    return ((CUBIC_SHARPNESS + 2) * gap - (CUBIC_SHARPNESS + 3)) * gap * gap + 1;
  }
  return CUBIC_SHARPNESS * (gap - 1) * (gap - 2) * (gap - 2);
}

// Pass `inside` as a literal, so that each call compiles only the loads that it needs.
fn weigh_window(first: vec2i, fraction: vec2f, inside: bool) -> src_Pixel {
  let weigh_alpha = src_TRANSLUCENT || (src_ALPHA && !inside);
  // A bound that arrives at run time keeps a large window's border arithmetic from being unrolled.
  let side = TAPS + select(0, i32(uniforms.zero), TAPS > 2 && !inside);
  var sum = vec4f();
  var opaque = true;
  for (var y = 0; y < side; y++) {
    var row = vec4f();
    for (var x = 0; x < side; x++) {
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
      row += tap * tap_weight(x, fraction).x;
    }
    sum += row * tap_weight(y, fraction).y;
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

// Bytes as the floats 32768 + byte, which hold the byte in bits 8 to 15 and a fraction below it.
// GPUs move bits several times faster than they convert between integers and floats.
fn biased(bytes: vec4i) -> vec4f {
  return bitcast<vec4f>((bytes << vec4u(8)) | vec4i(0x47000000));
}

// Rounds half to even.
fn unbiased(value: vec4f) -> vec4i {
  let bits = bitcast<vec4i>(value);
  return ((bits + 127 + ((bits >> vec4u(8)) & vec4i(1))) >> vec4u(8)) & vec4i(255);
}

// Unlike `mix`, this takes the difference first, which is exact for biased values.
fn lerp(start: vec4f, end: vec4f, fraction: f32) -> vec4f {
  return fma(end - start, vec4f(fraction), start);
}

fn interpolate_inside(first: vec2i, fraction: vec2f) -> src_Pixel {
  if (TAPS == 1) {
    return src_at(first);
  }
  if (TAPS == 2 && src_DEPTH == 0) {
    let a = vec4i(src_at(first));
    let b = vec4i(src_at(first + vec2i(1, 0)));
    let c = vec4i(src_at(first + vec2i(0, 1)));
    let d = vec4i(src_at(first + vec2i(1, 1)));
    if (!src_TRANSLUCENT || (a.a & b.a & c.a & d.a) == 255) {
      let top = lerp(biased(a), biased(b), fraction.x);
      let bottom = lerp(biased(c), biased(d), fraction.x);
      var pixel = unbiased(lerp(top, bottom, fraction.y));
      pixel.a = select(pixel.a, 255, src_ALPHA);
      return src_Pixel(pixel);
    }
  }
  return weigh_window(first, fraction, true);
}

// NaN and infinity give the border value, whatever the border.
fn interpolate(position: vec2f) -> src_Pixel {
  // Compilers drop comparisons with NaN, so test the bits.
  if (any((bitcast<vec2u>(position) & vec2u(0x7fffffff)) >= vec2u(0x7f800000))) {
    return src_border_value();
  }
  let place = clamp(position, vec2f(-FARTHEST), vec2f(FARTHEST));
  let whole = select(floor(place), round(place), TAPS == 1);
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
