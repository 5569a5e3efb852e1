#include "convert-doubles.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  var bits: vec4i;
  for (var channel = 0; channel < dst_CHANNELS; channel++) {
    let value = converted(src, channel);
    if (dst_FLOAT) {
      bits[channel] = i32(f64_to_f32_bits(value));
    } else {
      bits[channel] = i32(dst_clamp(vec4i(f64_to_i32(value))).x);
    }
  }
  return bitcast<dst_Pixel>(bits);
}
