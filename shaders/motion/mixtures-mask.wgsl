#include "mixtures.wgsl"

fn map(at: vec2i) -> dst_Pixel {
  return vec4i(i32(plane_at(at, LABEL_PLANE)));
}
