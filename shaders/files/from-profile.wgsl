#include "to-space.wgsl"

// `curves` holds the linear light of each 8-bit level.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return to_space(vec3f(curves[src.r].r, curves[src.g].g, curves[src.b].b), src);
}
