#include "../lib/alpha.wgsl"
#include "../spectra/blocks-transform.wgsl"

// Colour counts in proportion to its alpha.
override WEIGH_ALPHA: bool;

fn image_value(at: vec2i, channel: i32) -> f32 {
  let pixel = vec4f(src_sample(at - params.anchor));
  return select(pixel, premultiply(pixel, src_WHITE), WEIGH_ALPHA)[channel];
}

fn kernel_value(at: vec2i, channel: i32) -> f32 {
  return weights[at.y * params.size.x + at.x];
}
