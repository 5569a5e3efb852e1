// Plants the pixels whose rank lies within `params.bounds`.
#include "forest.wgsl"
#include "../lib/order.wgsl"

fn run_members(at: vec2i) -> u32 {
  let run = src_run(at);
  var bits = 0u;
  for (var i = 0; i < RUN; i++) {
    let rank = rank_of(bitcast<vec4u>(run[i]), src_FLOAT).x;
    bits |= select(0, 1u << u32(i), rank >= params.bounds.x && rank <= params.bounds.y);
  }
  return bits;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = thread_index(id);
  if (past_line(word)) {
    return;
  }
  let at = word_origin(word);
  let bits = run_members(at) | (run_members(at + vec2i(RUN, 0)) << RUN);
  plant(word, extractBits(bits, 0, u32(src_size().x - at.x)), 0);
}
