#include "./warp.wgsl"

fn source_position(at: vec2i) -> vec2f {
  return vec2f(across_at(at).x, down_at(at).x);
}
