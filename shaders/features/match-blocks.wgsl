#include "../spectra/blocks-transform.wgsl"

fn image_value(at: vec2i, channel: i32) -> f32 {
  return f32(src_at(at)[channel]);
}

fn kernel_value(at: vec2i, channel: i32) -> f32 {
  return taps_at(at + vec2i(0, channel * (params.size.y + 3))).x;
}
