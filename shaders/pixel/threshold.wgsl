#include "../lib/order.wgsl"

// The index in THRESHOLD_TYPES.
override TYPE: i32;

fn thresholded(src: src_Pixel, level: src_Pixel, cap: dst_Pixel, all_above: bool) -> dst_Pixel {
  // NaN is neither above nor below.
  let order = order_of(bitcast<vec4u>(src), bitcast<vec4u>(level), src_FLOAT);
  let above = order.greater | vec4(all_above);
  let below = (order.less | order.equal) & vec4(!all_above);
  switch (TYPE) {
    case 0: { return select(dst_Pixel(), dst_Pixel(params.maxval), above); }
    case 1: { return select(dst_Pixel(), dst_Pixel(params.maxval), below); }
    case 2: { return select(src, cap, above); }
    case 3: { return select(dst_Pixel(), src, above); }
    default: { return select(dst_Pixel(), src, below); }
  }
}
