// One pixel of `pyrUp` of the input `coarse`, or nothing at the top of the pyramid. It reads only pixels that `at`
// had a part in, so a visible pixel never meets a hidden one, and alpha needs no care.
fn doubled(at: vec2i) -> vec4f {
  var sum = vec4f();
  if (params.is_top != 0) {
    return sum;
  }
  let across = select(vec3f(1, 6, 1), vec3f(0, 4, 4), (at.x & 1) == 1);
  let down = select(vec3f(1, 6, 1), vec3f(0, 4, 4), (at.y & 1) == 1);
  for (var y = 0; y < 3; y++) {
    for (var x = 0; x < 3; x++) {
      // The border replicates, but OpenCV reflects at the top and on the left.
      sum += across[x] * down[y] * vec4f(coarse_sample(abs(at / 2 + vec2i(x, y) - 1)));
    }
  }
  return sum / 64;
}
