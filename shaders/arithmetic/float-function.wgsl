#include "special.wgsl"

// The index in FUNCTIONS.
override OPERATION: i32;

fn map(src: vec4f, at: vec2i) -> vec4f {
  if (OPERATION == 0) {
    return exp(src);
  }
  let sign = sign_of(src);
  let logarithm = select(log(src), special(INFINITY_BITS | 0x80000000u), sign.equal);
  return select(select(sqrt(src), logarithm, OPERATION == 1), special(NAN_BITS), sign.less);
}
