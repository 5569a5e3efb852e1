#include "retouch.wgsl"
#include "../lib/random.wgsl"

fn random_at(cell: vec2i, layer: u32) -> f32 {
  return signed_random(cell, 2 * params.seed + layer);
}

fn smooth_noise(place: vec2f, layer: u32) -> f32 {
  let cell = vec2i(floor(place));
  let part = fract(place);
  let upper = mix(random_at(cell, layer), random_at(cell + vec2i(1, 0), layer), part.x);
  let lower = mix(random_at(cell + vec2i(0, 1), layer), random_at(cell + 1, layer), part.x);
  return mix(upper, lower, part.y);
}

// Two lattices at an angle hide each other's rows. Film shows its grain least in black and white.
fn retouch(color: vec3f, at: vec2i) -> vec3f {
  let place = (vec2f(at) + 0.5) * params.grains_per_pixel;
  let noise = smooth_noise(mat2x2f(0.96, 0.28, -0.28, 0.96) * place, 0) + smooth_noise(mat2x2f(0.7, -0.9, 0.9, 0.7) * place, 1);
  let grey = saturate((lowest(color) + highest(color)) / 2);
  return color + params.strength * noise * 2 * sqrt(grey * (1 - grey));
}
