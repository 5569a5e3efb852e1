#include "./sweep.wgsl"

fn put(line: u32, index: u32, value: vec2f) {
  work[work_index(params.sweep, line, index)] = value;
}
