#include "./lut3d.wgsl"

fn entry(index: i32) -> vec3f {
  return vec3f(reds[index], greens[index], blues[index]);
}
