#include "./extreme.wgsl"

// The winner among any list of offsets.
@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var best: array<u32, VALUES>;
  for (var i = 0; i < VALUES; i++) {
    best[i] = LOSER;
  }
  for (var tap = 0; tap < params.count; tap += 2) {
    let words = src_sample_words(at + params.shift + vec2i(taps[tap], taps[tap + 1]));
    for (var i = 0; i < VALUES; i++) {
      best[i] = winner(best[i], key_at(words, i));
    }
  }
  var words = src_Words();
  for (var i = 0; i < VALUES; i++) {
    put(&words, i, best[i]);
  }
  store_words(at, words);
}
