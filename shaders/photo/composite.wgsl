#include "./composite-layer.wgsl"

fn coverage(place: vec2i) -> f32 {
  return 1;
}
