#include "./sweep.wgsl"

fn put(line: u32, index: u32, value: vec2f) {
  store(pixel_of(line, index), dst_Run(vec4f(value, 0, 0)));
}
