// WGSL leaves the logarithm and powers of zero and of negatives to the device, and allows no constant for
// an infinity or NaN.
#include "../lib/order.wgsl"

const NAN_BITS = 0x7fc00000u;
const INFINITY_BITS = 0x7f800000u;

fn special(bits: u32) -> vec4f {
  return bitcast<vec4f>(vec4u(bits | uniforms.zero));
}

fn sign_of(value: vec4f) -> Order {
  return order_of(bitcast<vec4u>(value), vec4u(), true);
}

// Where a value is negative or NaN, and so has no real logarithm or root.
fn has_no_root(sign: Order) -> vec4<bool> {
  return !(sign.equal | sign.greater);
}
