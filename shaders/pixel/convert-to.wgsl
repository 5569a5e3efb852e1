#include "../lib/order.wgsl"

// There is a scale and an offset.
override SCALED: bool;

override ABSOLUTE: bool = false;

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  if (!SCALED && !src_FLOAT && !dst_FLOAT) {
    return dst_clamp(vec4i(src));
  }
  var value = vec4f(src);
  if (SCALED) {
    value *= params.scale;
    // An i32 shows the product's last bit, so it must not depend on whether the GPU fuses the addition.
    if (dst_DEPTH == 4) {
      value = rounded_here(value);
    }
    value += params.offset;
  }
  if (ABSOLUTE) {
    value = abs(value);
  }
  if (src_FLOAT && !dst_FLOAT) {
    value = select(value, vec4f(), is_nan(bitcast<vec4u>(value)));
  }
  return dst_saturate(value);
}
