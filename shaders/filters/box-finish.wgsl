// Gives the mean, not the sum.
override NORMALIZE: bool;

// Adding this rounds half to even and leaves the integer in the mantissa, faster than converting.
const ROUNDER = 12582912.0;

fn scaled(sum: vec4f) -> dst_Pixel {
  let value = sum * params.scale + params.bias;
  if (dst_FLOAT) {
    return dst_Pixel(value);
  }
  // A mean of bytes is never negative, and only the bias can take it past the depth's top.
  return dst_Pixel(bitcast<vec4i>(min(value, vec4f(f32(dst_MAX))) + ROUNDER) - bitcast<i32>(f32(ROUNDER)));
}

fn finish(sum: vec4u) -> dst_Pixel {
  if (dst_FLOAT || NORMALIZE) {
    return scaled(vec4f(sum));
  }
  return dst_clamp(vec4i(min(sum, vec4u(0x7fffffff))));
}
