#include "./composite-layer.wgsl"

fn coverage(place: vec2i) -> f32 {
  return f32(mask_at(place).x) * (1.0 / 255);
}
