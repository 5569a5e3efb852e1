// The transfer curve of sRGB and Display P3, with white at 1. Negative values mirror positive ones.

fn srgb_to_linear(encoded: vec3f) -> vec3f {
  let size = abs(encoded);
  let curved = sign(encoded) * pow((size + 0.055) * (1 / 1.055), vec3f(2.4));
  return select(curved, encoded * (1 / 12.92), size <= vec3f(0.04045));
}

fn linear_to_srgb(light: vec3f) -> vec3f {
  let size = abs(light);
  let curved = sign(light) * (1.055 * pow(size, vec3f(1 / 2.4)) - 0.055);
  return select(curved, light * 12.92, size <= vec3f(0.0031308));
}
