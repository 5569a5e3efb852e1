#include "special.wgsl"

const EXP = 0;
const LOG = 1;
const SQRT = 2;
override OPERATION: i32;

fn map(src: vec4f, at: vec2i) -> vec4f {
  if (OPERATION == EXP) {
    return select(exp(src), src, is_nan(bitcast<vec4u>(src)));
  }
  let sign = sign_of(src);
  let logarithm = select(log(src), special(INFINITY_BITS | 0x80000000u), sign.equal);
  return select(select(sqrt(src), logarithm, OPERATION == LOG), special(NAN_BITS), has_no_root(sign));
}
