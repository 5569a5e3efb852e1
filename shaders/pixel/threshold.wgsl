#include "../lib/order.wgsl"

const BINARY = 0;
const BINARY_INV = 1;
const TRUNC = 2;
const TOZERO = 3;
const TOZERO_INV = 4;
override TYPE: i32;

fn thresholded(src: src_Pixel, level: src_Pixel, cap: dst_Pixel, all_above: bool) -> dst_Pixel {
  // NaN is neither above nor below.
  let order = order_of(bitcast<vec4u>(src), bitcast<vec4u>(level), src_FLOAT);
  let above = order.greater | vec4(all_above);
  let below = (order.less | order.equal) & vec4(!all_above);
  switch (TYPE) {
    case BINARY: { return select(dst_Pixel(), dst_Pixel(params.maxval), above); }
    case BINARY_INV: { return select(dst_Pixel(), dst_Pixel(params.maxval), below); }
    case TRUNC: { return select(src, cap, above); }
    case TOZERO: { return select(dst_Pixel(), src, above); }
    default: { return select(dst_Pixel(), src, below); }
  }
}
