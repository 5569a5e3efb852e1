// Large kernels on u8. Their terms reach 2^63 and mostly cancel, so they are summed exactly: a weight is four
// signed digits, each small enough that its sum over 31 x 31 pixels fits an i32.

// The bits in each digit of a tap.
const DIGIT_BITS;

const BASE = 1 << DIGIT_BITS;

fn value_of(sums: vec4i) -> f32 {
  var digits = sums;
  for (var place = 0; place < 3; place++) {
    let carry = (digits[place] + BASE / 2) >> DIGIT_BITS;
    digits[place] -= carry * BASE;
    digits[place + 1] += carry;
  }
  // The low half is joined in integers, so that a small result is exact in whatever order floats are added.
  return (f32(digits.w) * BASE + f32(digits.z)) * (BASE * BASE) + f32(digits.y * BASE + digits.x);
}

fn map(at: vec2i) -> dst_Pixel {
  var sums = array<vec4i, src_CHANNELS>();
  var index = 0;
  for (var y = -params.radius; y <= params.radius; y++) {
    for (var x = -params.radius; x <= params.radius; x++) {
      let pixel = src_sample(at + vec2i(x, y));
      for (var channel = 0; channel < src_CHANNELS; channel++) {
        sums[channel] += weights[index] * pixel[channel];
      }
      index++;
    }
  }
  var value = vec4f();
  for (var channel = 0; channel < src_CHANNELS; channel++) {
    value[channel] = value_of(sums[channel]);
  }
  return dst_saturate(value * params.scale + params.delta);
}
