// A complex number is vec2f(real, imaginary).

fn times(a: vec2f, b: vec2f) -> vec2f {
  return a.x * b + a.y * vec2f(-b.y, b.x);
}

fn times_minus_i(a: vec2f) -> vec2f {
  return vec2f(a.y, -a.x);
}

fn conjugate(a: vec2f) -> vec2f {
  return vec2f(a.x, -a.y);
}
