// Adds how often each symbol occurs to `words`.
#include "symbols.wgsl"

const SYMBOLS = 1024u;
var<workgroup> counts: array<atomic<u32>, SYMBOLS>;

fn emit(symbol: u32, bits: u32, size: u32) {
  atomicAdd(&counts[symbol], 1);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let at = run_origin(id);
  if (!past_tile(at)) {
    emit_block(at.x / BLOCK_PIXELS, at.y);
  }
  workgroupBarrier();
  for (var symbol = thread; symbol < SYMBOLS; symbol += GROUP_X * GROUP_Y) {
    let count = atomicLoad(&counts[symbol]);
    if (count > 0) {
      atomicAdd(&words[symbol], count);
    }
  }
}
