#include "./complex.wgsl"

// Forward transforms of up to eight values, in registers.

alias Few = array<vec2f, 8>;

fn transform_4(a: vec2f, b: vec2f, c: vec2f, d: vec2f) -> mat4x2f {
  let turned = times_minus_i(b - d);
  return mat4x2f((a + c) + (b + d), (a - c) + turned, (a + c) - (b + d), (a - c) - turned);
}

fn transform_8(v: Few) -> Few {
  const HALF_ROOT = sqrt(0.5);
  let even = transform_4(v[0], v[2], v[4], v[6]);
  var odd = transform_4(v[1], v[3], v[5], v[7]);
  odd[1] = HALF_ROOT * (times_minus_i(odd[1]) + odd[1]);
  odd[2] = times_minus_i(odd[2]);
  odd[3] = HALF_ROOT * (times_minus_i(odd[3]) - odd[3]);
  let low = even + odd;
  let high = even - odd;
  return Few(low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]);
}

// In an odd count, values k and -k give their sum to the cosines, and their difference to the sines. This gives
// the results at a frequency and at its negative.
fn mirrored(first: vec2f, sums: mat3x2f, differences: mat3x2f, cosines: vec3f, sines: vec3f) -> mat2x2f {
  let even = first + sums * cosines;
  let odd = times_minus_i(differences * sines);
  return mat2x2f(even + odd, even - odd);
}

fn transform_3(v: Few) -> Few {
  let even = v[0] - 0.5 * (v[1] + v[2]);
  let odd = sqrt(0.75) * times_minus_i(v[1] - v[2]);
  return Few(v[0] + (v[1] + v[2]), even + odd, even - odd, v[3], v[4], v[5], v[6], v[7]);
}

fn transform_5(v: Few) -> Few {
  const COS = vec3f(0.3090169943749474, -0.8090169943749474, 0);
  const SIN = vec3f(0.9510565162951535, 0.5877852522924731, 0);
  let sums = mat3x2f(v[1] + v[4], v[2] + v[3], vec2f());
  let differences = mat3x2f(v[1] - v[4], v[2] - v[3], vec2f());
  let one = mirrored(v[0], sums, differences, COS, SIN);
  let two = mirrored(v[0], sums, differences, COS.yxz, SIN.yxz * vec3f(1, -1, 1));
  return Few(v[0] + sums * vec3f(1), one[0], two[0], two[1], one[1], v[5], v[6], v[7]);
}

fn transform_7(v: Few) -> Few {
  const COS = vec3f(0.6234898018587336, -0.2225209339563143, -0.9009688679024191);
  const SIN = vec3f(0.7818314824680298, 0.9749279121818236, 0.4338837391175582);
  let sums = mat3x2f(v[1] + v[6], v[2] + v[5], v[3] + v[4]);
  let differences = mat3x2f(v[1] - v[6], v[2] - v[5], v[3] - v[4]);
  let one = mirrored(v[0], sums, differences, COS, SIN);
  let two = mirrored(v[0], sums, differences, COS.yzx, SIN.yzx * vec3f(1, -1, -1));
  let three = mirrored(v[0], sums, differences, COS.zxy, SIN.zxy * vec3f(1, -1, 1));
  return Few(v[0] + sums * vec3f(1), one[0], two[0], three[0], three[1], two[1], one[1], v[7]);
}

// Transforms the first `radix` values.
fn butterfly(v: Few, radix: u32) -> Few {
  switch (radix) {
    case 2: {
      return Few(v[0] + v[1], v[0] - v[1], v[2], v[3], v[4], v[5], v[6], v[7]);
    }
    case 3: {
      return transform_3(v);
    }
    case 4: {
      let four = transform_4(v[0], v[1], v[2], v[3]);
      return Few(four[0], four[1], four[2], four[3], v[4], v[5], v[6], v[7]);
    }
    case 5: {
      return transform_5(v);
    }
    case 7: {
      return transform_7(v);
    }
    default: {
      return transform_8(v);
    }
  }
}
