// The terms, as far as TERMS goes: the value in the given FORM; 1; and the square, in pieces that lose no bit.
#include "totals.wgsl"
#include "../lib/u64.wgsl"

const VALUE = 0;
const MINUS_MAGNITUDE = 1;
const NONZERO = 2;
override FORM: i32;

alias Term = src_Pixel;

fn terms(pixel: src_Pixel, at: vec2i) -> Terms {
  let nonzero = (bitcast<vec4u>(pixel) << vec4u(u32(FLOAT))) != vec4u();
  // Magnitudes are negated, because the smallest i32 has no positive one.
  let formed = select(select(pixel, -abs(pixel), FORM == MINUS_MAGNITUDE), Term(nonzero), FORM == NONZERO);
  var all = array(formed, Term(1), pixel * pixel, Term(), Term());
  if (FLOAT && TERMS > 2) {
    // The guide holds the extremes. Scaling the peak to about 1 keeps squares in range.
    let peak = max(abs(vec4f(guide_at(vec2i()))), abs(vec4f(guide_at(vec2i(1, 0)))));
    let exponent = clamp(bitcast<vec4u>(peak) >> vec4u(23), vec4u(1), vec4u(253));
    let scaled = vec4f(pixel) * bitcast<vec4f>((254 - exponent) << vec4u(23));
    let high = bitcast<vec4f>(bitcast<vec4u>(scaled) & vec4u(0xfffff000));
    let low = rounded_here(rounded_here(scaled) - high);
    all[2] = Term(high * high);
    all[3] = Term(2 * high * low);
    all[4] = Term(low * low);
  } else if (TERMS > 3) {
    for (var lane = 0; lane < LANES; lane++) {
      let size = u32(abs(pixel[lane]));
      let square = u64_product(size, size);
      // The low word is added as a signed number, so it borrows from the high one.
      all[3][lane] = Term(vec4u(square.y + (square.x >> 31))).x;
    }
  }
  var wanted = Terms();
  for (var term = 0; term < TERMS; term++) {
    wanted[term] = all[term];
  }
  return wanted;
}
