// Counts the values of this round's byte, among the ranks that agree with the cut so far.
#include "ranks.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = params.digit / 4;
  for (var index = thread_index(id); index < corners_count(); index += params.threads) {
    let level = level_of(index);
    let rank = rank_of(index);
    let differing = rank ^ cuts[level].xy;
    if ((differing[word] >> digit_shift()) < DIGITS && (word == 0 || differing.x == 0)) {
      atomicAdd(&tallies[level * DIGITS + (rank[word] >> digit_shift()) % DIGITS], 1);
    }
  }
}
