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
    let not_a_number = (bitcast<vec4u>(value) & vec4u(0x7fffffff)) > vec4u(0x7f800000);
    value = select(value, vec4f(), not_a_number);
  }
  return dst_saturate(value);
}
