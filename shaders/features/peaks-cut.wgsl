// One workgroup finds how many bins it takes to hold `params.wanted` peaks, and writes that after the counts.
#include "../regions/count-before.wgsl"

const BINS;
const SHARE = BINS / GROUP_X;

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(local_invocation_index) thread: u32) {
  var own = 0u;
  for (var i = 0u; i < SHARE; i++) {
    own += atomicLoad(&bins[thread * SHARE + i]);
  }
  var before = count_before(thread, own);
  for (var bin = thread * SHARE; bin < (thread + 1) * SHARE && before < params.wanted; bin++) {
    atomicMax(&bins[BINS], bin + 1);
    before += atomicLoad(&bins[bin]);
  }
}
