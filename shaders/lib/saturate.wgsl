// A template: `it` becomes the name of an input, or `dst`. Integer depths travel as vec4i, f32 as vec4f.

// Rounds half to even and clamps to the depth.
fn it_saturate(value: vec4f) -> it_Pixel {
  if (it_FLOAT) {
    return it_Pixel(value);
  }
  // The largest i32 is no f32, so it cannot be a bound of the clamp.
  let highest = min(f32(it_MAX), 2147483520.0);
  let rounded = vec4i(round(clamp(value, vec4f(f32(it_MIN)), vec4f(highest))));
  if (it_DEPTH == 4) {
    return it_Pixel(select(rounded, vec4i(it_MAX), value > vec4f(highest)));
  }
  return it_Pixel(rounded);
}

fn it_clamp(value: vec4i) -> it_Pixel {
  return it_Pixel(clamp(value, vec4i(it_MIN), vec4i(it_MAX)));
}

// Rescales an alpha from a depth with another white. Opaque stays exactly opaque.
fn it_alpha(alpha: f32, white: f32) -> it_Pixel {
  return it_saturate(vec4f(select(alpha * (it_WHITE / white), it_WHITE, alpha == white)));
}
