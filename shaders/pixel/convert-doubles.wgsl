#include "../lib/f64.wgsl"

// There is a scale and an offset.
override SCALED: bool;

// One channel of any depth as a double, scaled. Splatting lets each branch type-check for every kind of pixel.
fn converted(src: src_Pixel, channel: i32) -> vec2u {
  var value: vec2u;
  if (src_DEPTH == 6) {
    value = vec2u(bitcast<u32>(vec4(src[0])[channel]), bitcast<u32>(vec4(src[1])[channel]));
  } else if (src_FLOAT) {
    value = f64_from_f32_bits(bitcast<u32>(vec4(src[channel]).x));
  } else {
    value = f64_from_i32(i32(vec4(src[channel]).x));
  }
  if (!SCALED) {
    return value;
  }
  let line = select(params.color, params.alpha, src_ALPHA && channel == 3);
  return f64_add(f64_multiply(value, line.xy), line.zw);
}
