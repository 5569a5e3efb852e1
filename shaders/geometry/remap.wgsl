#include "./warp.wgsl"

fn source_position(at: vec2i) -> vec2f {
  return vec2f(positions_at(at).xy);
}
