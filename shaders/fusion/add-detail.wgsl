// Adds a shot's share of one level of its Laplacian pyramid.
#include "doubled.wgsl"

override IS_FINEST: bool;

fn map(sum: sum_Pixel, shot: shot_Pixel, weight: weight_Pixel, at: vec2i) -> dst_Pixel {
  let color = vec4f(shot) / shot_WHITE;
  var added = sum + select(vec4f(), weight.x * (color - doubled(at)), weight.x > 0);
  if (shot_ALPHA) {
    // The finest level gathers the result's alpha. The others gather the shares, which fall short near a hole.
    let opacity = select(color.a, 1, f32(shot.a) == shot_WHITE);
    added.a = select(sum.a + weight.x, max(sum.a, opacity), IS_FINEST);
  }
  return added;
}
