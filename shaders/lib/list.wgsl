// Part of every kernel that makes a list. The first three words of `list` are the grid for a line of threads over
// its items, the fourth is their count, and the items follow.

const LIST_ITEM_WORDS;

// Claims `count` places, and gives the first. Those past the capacity are counted, but hold nothing.
fn list_reserve(count: u32) -> u32 {
  let first = atomicAdd(&list[3], count);
  let groups = (min(first + count, uniforms.list_capacity) + LINE_GROUP - 1) / LINE_GROUP;
  if (groups > (first + LINE_GROUP - 1) / LINE_GROUP) {
    atomicMax(&list[0], min(groups, LINE_GROUPS_ACROSS));
    atomicMax(&list[1], (groups + LINE_GROUPS_ACROSS - 1) / LINE_GROUPS_ACROSS);
    atomicStore(&list[2], 1);
  }
  return first;
}

fn list_set(index: u32, word: u32, value: u32) {
  if (index < uniforms.list_capacity) {
    atomicStore(&list[4 + index * LIST_ITEM_WORDS + word], value);
  }
}

// Sets bits in a word that several threads share. It must have been set to 0 first.
fn list_merge(index: u32, word: u32, bits: u32) {
  if (index < uniforms.list_capacity) {
    atomicOr(&list[4 + index * LIST_ITEM_WORDS + word], bits);
  }
}
