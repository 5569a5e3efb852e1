#include "./lut3d.wgsl"

fn entry(index: i32) -> vec3f {
  return entries[index].rgb;
}
