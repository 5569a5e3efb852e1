// The terms of the ten moments about the point in `guide`. With one term, those that find that point.
#include "totals.wgsl"

// Every nonzero pixel weighs 1.
override BINARY: bool;

alias Term = vec4f;

fn terms(pixel: src_Pixel, at: vec2i) -> Terms {
  let mass = select(f32(pixel.x), f32(pixel.x != 0), BINARY);
  var place = vec2i(at.x, at.y % params.height);
  if (TERMS > 1) {
    place -= vec2i(guide_at(vec2i()).xy);
  }
  let p = vec2f(place);
  let first = select(abs(mass), mass, TERMS > 1) * vec4f(1, p, p.x * p.x);
  let second = vec4f(first.yz * p.y, first.w * p);
  let all = array(first, second, vec4f(second.xy * p.y, 0, 0));
  var wanted = Terms();
  for (var term = 0; term < TERMS; term++) {
    wanted[term] = all[term];
  }
  return wanted;
}
