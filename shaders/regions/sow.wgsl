// Marks the span under each seed, if there is one. A seed is the index of its bit in `members`.
#include "forest.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = thread_index(id);
  if (past_line(index)) {
    return;
  }
  let word = seeds[index] >> 5;
  let bit = seeds[index] & 31;
  let bits = members[word];
  if (((bits >> bit) & 1) != 0) {
    atomicStore(&parents[slot_of(node_at(word, bits, bit))], SEEDED);
  }
}
