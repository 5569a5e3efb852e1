#include "../photo/color.wgsl"

fn retouch(color: vec3f, at: vec2i) -> vec3f {
  return faded(color);
}
