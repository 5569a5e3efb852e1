// The side of the interpolation's window.
const TAPS;

// The matrix times (x, y, 1). Each product and sum is rounded to f32 in OpenCV's order, which differs for cubic.
fn transformed(at: vec2i) -> vec4f {
  let across = rounded_here(params.across * f32(at.x));
  let down = rounded_here(params.down * f32(at.y));
  let early = select(across, params.origin, TAPS == 4);
  let late = select(params.origin, across, TAPS == 4);
  return rounded_here(down + early) + late;
}
