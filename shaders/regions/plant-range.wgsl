// Plants the pixels whose rank lies within `params.bounds`.
#include "forest.wgsl"

// Floats are ranked by their bits, because a GPU may flush subnormals and assume that there is no NaN.
fn float_rank(bits: u32) -> i32 {
  let magnitude = i32(bits & 0x7fffffff);
  return select(magnitude, -magnitude, bits > 0x7fffffff);
}

fn run_members(at: vec2i) -> u32 {
  let words = src_words(at);
  let run = src_unpack(words);
  var bits = 0u;
  for (var i = 0; i < RUN; i++) {
    let rank = select(i32(run[i].x), float_rank(words[i * src_BYTES / 4]), src_FLOAT);
    bits |= select(0, 1u << u32(i), rank >= params.bounds.x && rank <= params.bounds.y);
  }
  return bits;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = thread_index(id);
  if (word >= params.words) {
    return;
  }
  let at = word_origin(word);
  let bits = run_members(at) | (run_members(at + vec2i(RUN, 0)) << RUN);
  plant(word, extractBits(bits, 0, u32(src_size().x - at.x)), 0);
}
