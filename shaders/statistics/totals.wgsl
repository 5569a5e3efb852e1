// Adds up terms over a tile. The including file defines `fn terms(pixel: src_Pixel, at: vec2i) -> Terms`, and
// `Term`, which is vec4i or vec4f. A total is a fixed-point number in base 2^16 whose digits are summed as
// integers, so the order in which threads arrive cannot change it.

// The terms that a pixel gives.
const TERMS;
// The components of a term that matter.
const LANES;
// The 16-bit digits of a sum.
const DIGITS;
// Terms are floats.
const FLOAT;
// Terms are integers below 2^22 in size.
const NARROW;
// Only pixels where `mask` is nonzero count.
override MASKED: bool;

alias Terms = array<Term, TERMS>;

const SLOTS = TERMS * LANES * DIGITS;
// The rows whose loads are in flight together.
const BATCH = select(4, 2, src_WORDS > 4);
// The bits of 2^100. A thread's sum of smaller floats cannot overflow.
const HUGE = 0x71800000u;
// Float terms of short integers are never huge, and lose little if a run's are first added plainly.
const POOLED = FLOAT && src_BYTES <= 2;

var<workgroup> group_digits: array<atomic<i32>, SLOTS>;
// A thread's sums. Integers: the whole, wrapped, and the upper halves. Floats: the rounded sum and its error.
var<private> sums: Terms;
var<private> extras: Terms;
var<private> met_huge: bool;

fn add_digit(slot: i32, digit: i32) {
  if (digit != 0) {
    atomicAdd(&group_digits[slot], digit);
  }
}

// Digit 0 counts 2^-149. The last three count infinity, minus infinity and NaN.
fn deposit_float(first: i32, bits: u32) {
  let exponent = (bits >> 23) & 255;
  let fraction = bits & 0x7fffff;
  if (exponent == 255) {
    add_digit(first + DIGITS - 3 + select(i32(bits >> 31), 2, fraction != 0), 1);
    return;
  }
  let mantissa = fraction | select(0u, 0x800000u, exponent != 0);
  let place = max(exponent, 1) - 1;
  let upper = mantissa >> (16 - place % 16);
  let digits = vec3i(vec3u(mantissa << (place % 16), upper, upper >> 16) & vec3u(0xffff));
  for (var i = 0; i < 3; i++) {
    add_digit(first + i32(place / 16) + i, digits[i] * (1 - 2 * i32(bits >> 31)));
  }
}

fn deposit_floats(term: i32, bits: vec4u) {
  // A bound that the compiler cannot see keeps this from being unrolled, which takes seconds with many terms.
  for (var lane = 0; lane < LANES + i32(uniforms.zero); lane++) {
    deposit_float((term * LANES + lane) * DIGITS, bits[lane]);
  }
}

fn is_huge(bits: vec4u) -> vec4<bool> {
  return (bits & vec4u(0x7fffffff)) >= vec4u(HUGE);
}

// Goes over a thread's pixels again for the rare terms that `add_floats` left out.
fn deposit_huge(origin: vec2i) {
  let end = min(origin + vec2i(RUN, ROWS), tile_end());
  for (var at = origin; at.y < end.y; at.y++) {
    for (at.x = origin.x; at.x < end.x; at.x++) {
      let values = terms(src_at(at), at);
      for (var term = 0; term < TERMS && (!MASKED || mask_at(at).x != 0); term++) {
        let bits = bitcast<vec4u>(values[term]);
        deposit_floats(term, select(vec4u(), bits, is_huge(bits)));
      }
    }
  }
}

fn add_floats(term: i32, bits: vec4u) {
  let huge = is_huge(bits) & vec4(!POOLED);
  met_huge |= any(huge);
  // Knuth's two-sum recovers what the addition rounds away.
  let value = bitcast<vec4f>(select(bits, vec4u(), huge));
  let before = vec4f(sums[term]);
  let sum = rounded_here(before + value);
  let taken = rounded_here(sum - before);
  let error = rounded_here(before - rounded_here(sum - taken)) + rounded_here(value - taken);
  sums[term] = Term(sum);
  extras[term] += Term(error);
}

fn add_run(at: vec2i, packed: src_Words, mask: mask_Words, length: i32) {
  let pixels = src_unpack(packed);
  let selected = mask_unpack(mask);
  var pool = Terms();
  for (var i = 0; i < RUN; i++) {
    let counts = (i < length) & (!MASKED || selected[i].x != 0);
    let values = terms(pixels[i], at + vec2i(i, 0));
    for (var term = 0; term < TERMS; term++) {
      let value = select(Term(), values[term], counts);
      if (POOLED) {
        pool[term] += value;
      } else if (FLOAT) {
        add_floats(term, bitcast<vec4u>(value));
      } else {
        sums[term] += value;
        extras[term] += Term(vec4i(value) >> vec4u(16));
      }
    }
  }
  if (POOLED) {
    for (var term = 0; term < TERMS; term++) {
      add_floats(term, bitcast<vec4u>(pool[term]));
    }
  }
}

fn deposit(term: i32) {
  if (FLOAT) {
    deposit_floats(term, bitcast<vec4u>(sums[term]));
    deposit_floats(term, bitcast<vec4u>(extras[term]));
    return;
  }
  let high = select(vec4i(extras[term]), vec4i(sums[term]) >> vec4u(16), NARROW);
  let low = vec4i(sums[term]) - (high << vec4u(16));
  for (var lane = 0; lane < LANES; lane++) {
    add_digit((term * LANES + lane) * DIGITS, low[lane]);
    add_digit((term * LANES + lane) * DIGITS + 1, high[lane]);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let origin = run_origin(id);
  let end = tile_end();
  for (var at = origin; at.y < origin.y + ROWS && !past_tile(at); at.y += BATCH) {
    var rows = array<src_Words, BATCH>();
    var masks = array<mask_Words, BATCH>();
    for (var row = 0; row < BATCH; row++) {
      let start = vec2i(at.x, min(at.y + row, end.y - 1));
      rows[row] = src_words(start);
      if (MASKED) {
        masks[row] = mask_words(start);
      }
    }
    for (var row = 0; row < BATCH; row++) {
      add_run(at + vec2i(0, row), rows[row], masks[row], select(0, end.x - at.x, at.y + row < end.y));
    }
  }
  if (FLOAT && !POOLED && met_huge) {
    deposit_huge(origin);
  }
  for (var term = 0; term < TERMS; term++) {
    deposit(term);
  }
  workgroupBarrier();
  // Over the image a digit's sum takes 64 bits: a low word, then a high one.
  for (var slot = thread; slot < SLOTS; slot += GROUP_X * GROUP_Y) {
    let digit = atomicLoad(&group_digits[slot]);
    if (digit != 0) {
      let low = atomicAdd(&words[2 * slot], u32(digit)) + u32(digit);
      let carry = u32(digit >> 31) + u32(low < u32(digit));
      if (carry != 0) {
        atomicAdd(&words[2 * slot + 1], carry);
      }
    }
  }
}
