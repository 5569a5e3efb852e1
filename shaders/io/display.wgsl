// Any depth and channel count to RGBA8. The including file finds the range.
#include "../lib/order.wgsl"

// Lays the picture over `params.backdrop`.
override BLEND: bool;

// `to - start`, scaled down so that floats cannot overflow. Integers are subtracted before they are rounded.
fn difference(to: src_Pixel, start: src_Pixel) -> vec4f {
  if (src_FLOAT) {
    return rounded_here(vec4f(to) / 8) - rounded_here(vec4f(start) / 8);
  }
  let size = vec4f(bitcast<vec4u>(max(to, start) - min(to, start))) / 8;
  return select(size, -size, to < start);
}

// Clamps to 0..1, and NaN to 0.
fn unit(value: vec4f) -> vec4f {
  return select(saturate(value), vec4f(), is_nan(bitcast<vec4u>(value)));
}

// `level` is 0 for black and 1 for white.
fn show(src: src_Pixel, level: vec4f) -> dst_Pixel {
  var color = unit(level).rgb * 255;
  if (src_CHANNELS == 1) {
    color = color.rrr;
  } else if (src_CHANNELS == 2) {
    color.b = 0;
  }
  var alpha = 1.0;
  if (src_TRANSLUCENT) {
    alpha = unit(vec4f(src) / src_WHITE).a;
  }
  if (BLEND) {
    color = mix(params.backdrop.rgb, color, alpha);
    alpha = mix(params.backdrop.a, 1, alpha);
  }
  return dst_saturate(vec4f(color, alpha * 255));
}
