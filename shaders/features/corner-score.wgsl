#include "corner-response.wgsl"

fn map(sums: sums_Pixel, at: vec2i) -> dst_Pixel {
  return response(sums.xyz);
}
