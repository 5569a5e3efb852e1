// A member's label is its root's place among all the roots, which are in raster order.
#include "forest.wgsl"

// The words that each of `totals` covers.
override TOTAL_WORDS: u32;

fn label_of(node: u32) -> i32 {
  let root = atomicLoad(&parents[slot_of(node)]) - 1;
  let note = members[note_of(root >> 4)];
  return i32(totals[(root >> 4) / TOTAL_WORDS] + (note >> 16) + countOneBits(note << (31 - (root & 15))));
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  let word = u32(at.y) * params.row_words + u32(at.x >> 5);
  let bits = members[word];
  var labels = dst_Run();
  for (var i = 0; i < RUN; i++) {
    let bit = u32(at.x + i) & 31;
    // Background looks up a label too, and drops it, so that no branch parts the loads.
    labels[i].x = select(0, label_of(node_at(word, bits, bit)), ((bits >> bit) & 1) != 0);
  }
  store(at, labels);
}
