override HARRIS: bool;

// Scores a block's sums of the gradient products xx, xy and yy.
fn response(sums: vec3f) -> vec4f {
  let trace = sums.x + sums.z;
  if (HARRIS) {
    return vec4f(sums.x * sums.z - sums.y * sums.y - params.k * trace * trace);
  }
  let spread = 0.5 * (sums.x - sums.z);
  return vec4f(0.5 * trace - sqrt(spread * spread + sums.y * sums.y));
}
