// A picture's alpha is no part of its colour.
fn color_of(pixel: src_Pixel) -> vec4f {
  return vec4f(vec3f(pixel.rgb), select(f32(pixel.a), 0, src_ALPHA));
}

// The bits of the size of its largest value, which are ordered as sizes are.
fn peak_bits(color: vec4f) -> u32 {
  let bits = bitcast<vec4u>(color) & vec4u(0x7fffffff);
  return max(max(bits.x, bits.y), max(bits.z, bits.w));
}

// Whether a pixel is clustered: it must be visible and finite.
fn counts(pixel: src_Pixel) -> bool {
  const INFINITY_BITS = 0x7f800000u;
  return (!src_TRANSLUCENT || pixel.a > 0) && (!src_FLOAT || peak_bits(color_of(pixel)) < INFINITY_BITS);
}
