// A workgroup for each level finds the byte at which its quota is reached, and clears the tallies for the next round.
#include "../regions/count-before.wgsl"
#include "ranks.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let level = group.x;
  let quota = u32(levels[level].w);
  let pair = level * GROUP_X + thread;
  let own = tallies[pair];
  tallies[pair] = vec2u();
  let cut = cuts[level];
  storageBarrier();
  let before = cut.z + count_before(thread, own.x + own.y);
  // A level with too few corners ends at the last byte, and so takes them all.
  if (before < quota && (before + own.x + own.y >= quota || thread == GROUP_X - 1)) {
    let second = u32(before + own.x < quota);
    let digit = (2 * thread + second) << digit_shift();
    cuts[level] = vec4u(cut.xy | select(vec2u(0, digit), vec2u(digit, 0), params.digit < 4), before + second * own.x, 0);
  }
}
