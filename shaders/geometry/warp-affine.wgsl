#include "./warp.wgsl"

// Each product and sum is rounded to f32 in OpenCV's order, which differs for cubic.
fn source_position(at: vec2i) -> vec2f {
  let terms = rounded_here(params.slopes * vec4f(at.xxyy));
  let early = select(terms.xy, params.origin, TAPS == 4);
  let late = select(params.origin, terms.xy, TAPS == 4);
  return rounded_here((terms.zw + early).xyxy).xy + late;
}
