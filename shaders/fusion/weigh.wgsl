// How much a pixel of a shot deserves to be seen: Mertens, Kautz and Van Reeth's measures, with OpenCV's constants.
// Where every shot is flat, grey or clipped, only rounding tells them apart, so sums are rounded in OpenCV's order.

const LUMA = vec3f(0.299, 0.587, 0.114);
// Twice the variance of the bell round mid-grey.
const EXPOSURE_SPREAD = 0.08;
// Shots that all deserve nothing count alike.
const LEAST_WEIGHT = 1e-12;
// Keeps a sum of weights finite, whatever the powers.
const LARGEST_EXPONENT = 64.0;

fn rounded(value: f32) -> f32 {
  return rounded_here(vec4f(value)).x;
}

// With white at 1, and opacity in the fourth place.
fn color_at(at: vec2i) -> vec4f {
  let color = rounded_here(vec4f(src_sample(at)) * (1 / src_WHITE));
  return vec4f(color.rgb, select(1, saturate(color.a), src_TRANSLUCENT));
}

fn grey_of(color: vec4f) -> f32 {
  let luma = fma(color.b, LUMA.b, fma(color.g, LUMA.g, color.r * LUMA.r));
  return select(rounded(luma), color.r, src_CHANNELS == 1);
}

// The edge of what is visible is no detail, so a neighbour fades into the centre.
fn neighbour(at: vec2i, centre: f32) -> f32 {
  let color = color_at(at);
  let faded = select(centre, mix(centre, grey_of(color), color.a), color.a > 0);
  return select(faded, grey_of(color), color.a == 1);
}

// The size of the Laplacian.
fn contrast_at(at: vec2i, centre: f32) -> f32 {
  var sum = rounded(neighbour(at - vec2i(0, 1), centre) + neighbour(at - vec2i(1, 0), centre));
  sum = rounded(sum - 4 * centre);
  sum = rounded(sum + neighbour(at + vec2i(1, 0), centre));
  return abs(sum + neighbour(at + vec2i(0, 1), centre));
}

// The distance from grey.
fn saturation_of(color: vec3f) -> f32 {
  let mean = rounded(rounded(rounded(color.r + color.g) + color.b) * (1f / 3));
  return select(length(color - mean), 1, src_CHANNELS == 1);
}

fn map(at: vec2i) -> dst_Pixel {
  let color = color_at(at);
  let measures = vec2f(contrast_at(at, grey_of(color)), saturation_of(color.rgb));
  let off_middle = color.rgb - 0.5;
  let misexposure = select(dot(off_middle, off_middle), off_middle.r * off_middle.r, src_CHANNELS == 1);

  // As logarithms, since `pow` is not defined at zero.
  let is_none = measures == vec2f();
  let logs = log(select(measures, vec2f(1), is_none));
  let exponent = dot(logs, params.powers.xy) - params.powers.z * misexposure / EXPOSURE_SPREAD;
  let merit = select(exp(min(exponent, LARGEST_EXPONENT)), 0, any(is_none & (params.powers.xy > vec2f())));
  return dst_Pixel(select(0, (merit + LEAST_WEIGHT) * color.a, color.a > 0), 0, 0, 0);
}
