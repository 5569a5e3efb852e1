// Points every span at its root. A word's note gets a bit for each span that is a root and, from bit 16, the
// number of roots before it in its workgroup.
#include "forest.wgsl"
#include "count-before.wgsl"

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = thread_index(id);
  let inside = !past_line(word);
  let spans = select(0, countOneBits(span_starts(members[word])), inside);
  var roots = 0u;
  for (var span = 0u; span < spans; span++) {
    let node = first_node(word) + span;
    let root = root_of(node);
    atomicStore(&parents[slot_of(node)], root);
    roots |= u32(root == node) << span;
  }
  let before = count_before(id.x % GROUP_X, countOneBits(roots));
  if (inside) {
    members[note_of(word)] = roots | (before << 16);
    if (word % GROUP_X == GROUP_X - 1) {
      totals[word / GROUP_X] = before + countOneBits(roots);
    }
  }
}
