// Colours are clustered as points: scaled by a power of two, and rounded to whole numbers. Their sums are then exact,
// and the order in which threads arrive cannot change them.

// No point is larger than 2 to this power.
const POINT_BITS = 17;

// A sample is a row of SLOTS points, and then a pixel that holds the scale. A prime does not fall into step with rows.
const SLOTS = 16381;
// Fills a slot that no pixel took.
const NO_POINT = 1e9;

// A palette is a row of centres over a row of these notes.
fn note_of(count: u32, scale: f32) -> vec4f {
  return vec4f(scale, f32(count >> 16), f32(count & 0xffff), 0);
}
