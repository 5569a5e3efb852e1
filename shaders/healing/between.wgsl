// Reading between the pixels of a level. The shader that includes this defines `level_at`.
#include "known.wgsl"

// Interpolates among those of the four neighbours that are known.
fn known_between(position: vec2f) -> vec4f {
  let first = vec2i(floor(position));
  var sum = vec4f();
  var total = 0.0;
  for (var i = 0; i < 4; i++) {
    let point = first + vec2i(i & 1, i >> 1);
    let shares = 1 - abs(vec2f(point) - position);
    let value = level_at(point);
    if (is_known(value)) {
      sum += value * (shares.x * shares.y);
      total += shares.x * shares.y;
    }
  }
  return select(HOLE, sum / total, total > 0);
}
