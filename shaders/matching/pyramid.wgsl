// Every level comes straight from the image, through a tent, so that one pass makes them all.
#include "levels.wgsl"

// This blurs about as much as shrinking level by level does.
const SOFTNESS = 1.5;

fn shrunk(level: Level, at: vec2i) -> f32 {
  let centre = place_in(src_size(), level, at);
  let scale = f32(src_size().x) / f32(level.size.x);
  let radius = max(1, SOFTNESS * sqrt(max(scale * scale - 1, 0)));
  let first = max(vec2i(floor(centre - radius)) + 1, vec2i());
  let last = min(vec2i(ceil(centre + radius)) - 1, src_size() - 1);
  var sum = vec2f();
  for (var y = first.y; y <= last.y; y++) {
    for (var x = first.x; x <= last.x; x++) {
      let tent = radius - abs(vec2f(vec2i(x, y)) - centre);
      sum += tent.x * tent.y * vec2f(f32(src_at(vec2i(x, y)).x), 1);
    }
  }
  return sum.x / sum.y;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let level = level_at(at.y);
  var run = dst_Run();
  for (var i = 0; i < RUN; i++) {
    if (at.x + i < level.size.x) {
      run[i] = dst_saturate(vec4f(shrunk(level, at + vec2i(i, 0))));
    }
  }
  store(at, run);
}
