#include "nearest.wgsl"
#include "pixels.wgsl"

// Gives the colour's place in the list, and not the colour.
override LABELS: bool;

fn center(index: i32) -> vec4f {
  return colors[index];
}

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let index = nearest_center(color_of(src)).index;
  return dst_saturate(select(center(index), vec4f(f32(index), 0, 0, 0), LABELS));
}
