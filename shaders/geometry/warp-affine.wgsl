#include "./warp.wgsl"
#include "./warp-matrix.wgsl"

fn source_position(at: vec2i) -> vec2f {
  return transformed(at).xy;
}
