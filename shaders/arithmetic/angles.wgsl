// WGSL promises only 11 bits of sin, cos and atan2, so these are Taylor series on a reduced range.

// Angles are in degrees, not radians.
const DEGREES;

const QUARTER = select(1.5707963267948966, 90.0, DEGREES);
const RADIANS_PER_UNIT = 1.5707963267948966 / QUARTER;

fn angle_of(x: vec4f, y: vec4f) -> vec4f {
  let small = min(abs(x), abs(y));
  let large = max(abs(x), abs(y));
  let ratio = select(small / large, vec4f(), large == vec4f());
  // Past tan(π / 8), measure from the diagonal.
  let steep = ratio > vec4f(0.4142);
  let t = select(ratio, (ratio - 1) / (ratio + 1), steep);
  var series = vec4f();
  for (var n = 15; n > 0; n -= 2) {
    series = 1 / f32(n) - t * t * series;
  }
  var angle = t * series * (1 / RADIANS_PER_UNIT) + vec4f(steep) * (QUARTER / 2);
  angle = select(angle, QUARTER - angle, abs(y) > abs(x));
  angle = select(angle, 2 * QUARTER - angle, x < vec4f());
  return select(angle, 4 * QUARTER - angle, y < vec4f());
}

// The sine of an angle plus some quarter turns.
fn sine(angle: vec4f, quarters: i32) -> vec4f {
  let turns = round(angle * (1 / QUARTER));
  // π / 2 comes off in pieces that are short enough for their products to be exact.
  var rest = rounded_here(angle - turns * select(1.5703125, 90.0, DEGREES));
  if (!DEGREES) {
    rest = rounded_here(rest - turns * 0.00048351287841796875) - turns * 3.139164786504813e-7;
  }
  let t = rest * RADIANS_PER_UNIT;
  let s = t * t;
  let quadrant = vec4i(turns) + quarters;
  let value = select(
    t * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880))))),
    1 + s * (-0.5 + s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320)))),
    vec4<bool>(quadrant & vec4i(1)),
  );
  return select(value, -value, vec4<bool>(quadrant & vec4i(2)));
}
