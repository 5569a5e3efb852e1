#include "./warp.wgsl"

// Rounds where OpenCV does. Its row term is a double cast to f32: here, an exact coarse part plus a fine one.
fn source_position(at: vec2i) -> vec2f {
  let parts = rounded_here(params.down * f32(at.y) + params.origin);
  let terms = rounded_here(vec4f(params.across * f32(at.x), parts.xy + parts.zw));
  return terms.xy + terms.zw;
}
