// Unsigned 64-bit integers, as vec2u(low word, high word). Shifts may be of any length.

fn u64_add(a: vec2u, b: vec2u) -> vec2u {
  let sum = a + b;
  return vec2u(sum.x, sum.y + u32(sum.x < a.x));
}

fn u64_negate(a: vec2u) -> vec2u {
  return u64_add(~a, vec2u(1, 0));
}

fn u64_less(a: vec2u, b: vec2u) -> bool {
  return select(a.y < b.y, a.x < b.x, a.y == b.y);
}

fn u64_is_zero(a: vec2u) -> bool {
  return (a.x | a.y) == 0;
}

fn u64_leading_zeros(a: vec2u) -> i32 {
  let zeros = vec2i(countLeadingZeros(a));
  return select(zeros.y, 32 + zeros.x, a.y == 0);
}

fn u64_left(a: vec2u, count: i32) -> vec2u {
  let bits = u32(count & 31);
  let near = vec2u(a.x << bits, (a.y << bits) | ((a.x >> 1) >> (31 - bits)));
  return select(select(near, vec2u(0, near.x), count >= 32), vec2u(), count >= 64);
}

fn u64_right(a: vec2u, count: i32) -> vec2u {
  let bits = u32(count & 31);
  let near = vec2u((a.x >> bits) | ((a.y << 1) << (31 - bits)), a.y >> bits);
  return select(select(near, vec2u(near.y, 0), count >= 32), vec2u(), count >= 64);
}

// Shifts right, rounding half to even.
fn u64_right_rounded(a: vec2u, count: i32) -> vec2u {
  let kept = u64_right(a, count);
  let lost = u64_left(a, 64 - count) | vec2u(kept.x & 1, 0);
  return u64_add(kept, vec2u(u32(count <= 64 && u64_less(vec2u(0, 0x80000000), lost)), 0));
}

fn u64_product(a: u32, b: u32) -> vec2u {
  let parts = vec2u(a & 0xffff, a >> 16).xxyy * vec2u(b & 0xffff, b >> 16).xyxy;
  let middle = parts.y + (parts.x >> 16) + (parts.z & 0xffff);
  return vec2u(a * b, parts.w + (parts.z >> 16) + (middle >> 16));
}
