#include "median-keys.wgsl"

// For windows with transparency: each pixel votes on colour with the weight of its alpha, so hidden colour
// has no say. Where all are opaque this is the plain median, which alpha itself always takes.

fn weight_below(centre: vec2i, radius: i32, bound: vec4u, everything: bool) -> vec4f {
  var weight = vec4f();
  for (var y = -radius; y <= radius; y++) {
    for (var x = -radius; x <= radius; x++) {
      let pixel = src_sample(centre + vec2i(x, y));
      let vote = vec4f(vec3f(clamp(f32(pixel.a), 0, src_WHITE)), 1);
      weight += select(vec4f(), vote, (keys_of(pixel) < bound) | vec4<bool>(everything));
    }
  }
  return weight;
}

// The greatest keys with under half of the weight below them, found a bit at a time.
fn weighted_median(centre: vec2i, radius: i32) -> vec4u {
  let total = weight_below(centre, radius, vec4u(), true);
  var median = vec4u();
  for (var bit = 0x80000000u; (bit >> SPARE_BITS) != 0; bit >>= 1) {
    let bound = median | vec4u(bit);
    median = select(median, bound, 2 * weight_below(centre, radius, bound, false) < total);
  }
  return select(keys_of(src_Pixel()), median, total > vec4f());
}

fn store_weighted(at: vec2i, radius: i32) {
  var words = src_Words();
  for (var x = 0; x < RUN && !past_tile(at + vec2i(x, 0)); x++) {
    let median = weighted_median(at + vec2i(x, 0), radius);
    for (var channel = 0; channel < src_CHANNELS; channel++) {
      put(&words, x * src_CHANNELS + channel, median[channel]);
    }
  }
  store_words(at, words);
}
