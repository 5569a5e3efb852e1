#include "../lib/order.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  // NaN ranks beyond the infinities, and so outside every range.
  let rank = rank_of(bitcast<vec4u>(src), src_FLOAT);
  let lowest = rank_of(bitcast<vec4u>(params.lower), src_FLOAT);
  let inside = (rank >= lowest) & (rank <= rank_of(bitcast<vec4u>(params.upper), src_FLOAT));
  let unused = vec4i(0, 1, 2, 3) >= vec4i(src_CHANNELS);
  return vec4i(select(0, 255, all(inside | unused)));
}
