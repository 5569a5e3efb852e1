#include "gather.wgsl"

fn value_at(pixel: vec2i) -> vec4f {
  return weighted(src_at(pixel)) - weighted(texture_at(pixel));
}
