#include "u64.wgsl"
// IEEE doubles, as vec2u(low word, high word). Results are rounded half to even, and keep subnormals,
// infinities and NaN. Floats come and go as bits, because GPUs may flush or assume away those values.

const F64_SIGN = 0x80000000u;
const F64_INFINITY = vec2u(0, 0x7ff00000);
const F64_NAN = vec2u(0, 0x7ff80000);

fn f64_abs(a: vec2u) -> vec2u {
  return vec2u(a.x, a.y & ~F64_SIGN);
}

fn f64_is_finite(a: vec2u) -> bool {
  return f64_abs(a).y < F64_INFINITY.y;
}

fn f64_is_nan(a: vec2u) -> bool {
  return u64_less(F64_INFINITY, f64_abs(a));
}

// A finite double's magnitude is significand * 2^exponent.
fn f64_significand(a: vec2u) -> vec2u {
  return vec2u(a.x, (a.y & 0xfffff) | select(0x100000u, 0u, (a.y & F64_INFINITY.y) == 0));
}

fn f64_exponent(a: vec2u) -> i32 {
  return max(i32(f64_abs(a).y >> 20), 1) - 1075;
}

// The bits of magnitude * 2^exponent in a float format with `fraction` bits below a biased exponent.
fn float_bits(magnitude: vec2u, exponent: i32, fraction: i32, bias: i32) -> vec2u {
  let zeros = u64_leading_zeros(magnitude);
  let biased = exponent + 63 - zeros + bias;
  if (zeros == 64) {
    return vec2u();
  }
  if (biased > 2 * bias) {
    return u64_left(vec2u(u32(2 * bias + 1), 0), fraction);
  }
  // The leading one, and any carry from rounding, add to the exponent's field.
  let rounded = u64_right_rounded(u64_left(magnitude, zeros), 63 - fraction + max(1 - biased, 0));
  return u64_add(rounded, u64_left(vec2u(u32(max(biased - 1, 0)), 0), fraction));
}

// The double nearest to magnitude * 2^exponent, with the top bit of `signed_by` as its sign.
fn f64_from_parts(signed_by: u32, magnitude: vec2u, exponent: i32) -> vec2u {
  return float_bits(magnitude, exponent, 52, 1023) | vec2u(0, signed_by & F64_SIGN);
}

fn f64_from_u64(a: vec2u) -> vec2u {
  return f64_from_parts(0, a, 0);
}

// From two's complement.
fn f64_from_i64(a: vec2u) -> vec2u {
  return f64_from_parts(a.y, select(a, u64_negate(a), a.y >= F64_SIGN), 0);
}

fn f64_from_i32(a: i32) -> vec2u {
  return f64_from_parts(u32(a), vec2u(u32(abs(a)), 0), 0);
}

fn f64_from_f32_bits(bits: u32) -> vec2u {
  let biased = i32((bits >> 23) & 255);
  let fraction = bits & 0x7fffff;
  if (biased == 255) {
    return select(F64_NAN, F64_INFINITY, fraction == 0) | vec2u(0, bits & F64_SIGN);
  }
  return f64_from_parts(bits, vec2u(fraction | select(0x800000u, 0u, biased == 0), 0), max(biased, 1) - 150);
}

fn f64_to_f32_bits(a: vec2u) -> u32 {
  let magnitude = float_bits(f64_significand(a), f64_exponent(a), 23, 127).x;
  return select(magnitude, 0x7fc00000u, f64_is_nan(a)) | (a.y & F64_SIGN);
}

// Saturates. NaN gives 0.
fn f64_to_i32(a: vec2u) -> i32 {
  let negative = a.y >= F64_SIGN;
  let largest = 0x7fffffffu + u32(negative);
  let whole = u64_right_rounded(f64_significand(a), max(-f64_exponent(a), 0));
  let magnitude = i32(select(min(whole.x, largest), largest, whole.y != 0));
  return select(select(magnitude, -magnitude, negative), 0, f64_is_nan(a));
}

fn f64_add(a: vec2u, b: vec2u) -> vec2u {
  let swap = u64_less(f64_abs(a), f64_abs(b));
  let large = select(a, b, swap);
  let small = select(b, a, swap);
  let opposed = (a.y ^ b.y) >= F64_SIGN;
  if (opposed && all(f64_abs(a) == f64_abs(b))) {
    return select(F64_NAN, vec2u(), f64_is_finite(a));
  }
  if (!f64_is_finite(large)) {
    return large;
  }
  // Ten spare bits, the lowest of which records whether any were lost, are enough to round correctly.
  let gap = f64_exponent(large) - f64_exponent(small);
  let unaligned = u64_left(f64_significand(small), 10);
  var aligned = u64_right(unaligned, gap);
  aligned.x |= u32(any(u64_left(aligned, gap) != unaligned));
  let sum = u64_add(u64_left(f64_significand(large), 10), select(aligned, u64_negate(aligned), opposed));
  return f64_from_parts(large.y, sum, f64_exponent(large) - 10);
}

fn f64_multiply(a: vec2u, b: vec2u) -> vec2u {
  if (!f64_is_finite(a) || !f64_is_finite(b)) {
    let invalid = f64_is_nan(a) || f64_is_nan(b) || u64_is_zero(f64_abs(a)) || u64_is_zero(f64_abs(b));
    return select(F64_INFINITY | vec2u(0, (a.y ^ b.y) & F64_SIGN), F64_NAN, invalid);
  }
  let zeros = vec2i(u64_leading_zeros(f64_significand(a)), u64_leading_zeros(f64_significand(b)));
  let p = u64_left(f64_significand(a), zeros.x);
  let q = u64_left(f64_significand(b), zeros.y);
  // Long multiplication. The low half of the product matters only in whether it is zero.
  let low = u64_product(p.x, q.x);
  let first = u64_add(u64_product(p.y, q.x), vec2u(low.y, 0));
  let second = u64_add(u64_product(p.x, q.y), vec2u(first.x, 0));
  var high = u64_add(u64_add(u64_product(p.y, q.y), vec2u(first.y, 0)), vec2u(second.y, 0));
  high.x |= u32((low.x | second.x) != 0);
  return f64_from_parts(a.y ^ b.y, high, f64_exponent(a) + f64_exponent(b) - zeros.x - zeros.y + 64);
}
