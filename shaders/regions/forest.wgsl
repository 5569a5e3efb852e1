// A lock-free union-find over the members of an image. `members` holds a bit a pixel, 32 pixels of a row to a
// word, and a node is a span: a stretch of set bits within one word. Nodes are numbered in raster order and a
// parent is always less than its child, so a tree's root is its first span, or SEEDED if it holds a seed.

const SEEDED = 0u;

// The first pixel of a word.
fn word_origin(word: u32) -> vec2i {
  return vec2i(vec2u(word % params.row_words * 32, word / params.row_words));
}

// After the members comes a note for each word, for the op's own use.
fn note_of(word: u32) -> u32 {
  return params.words + word;
}

fn span_starts(bits: u32) -> u32 {
  return bits & ~(bits << 1);
}

fn first_span(bits: u32) -> u32 {
  return bits & ~(bits + (bits & (0 - bits)));
}

fn first_node(word: u32) -> u32 {
  return word * 16 + 1;
}

// The span that holds `bit` of a word whose members are `bits`.
fn node_at(word: u32, bits: u32, bit: u32) -> u32 {
  return first_node(word) + countOneBits(span_starts(bits) << (31 - bit)) - 1;
}

// All the words' first spans lie together, then their second ones, so that memory is touched only as needed.
fn slot_of(node: u32) -> u32 {
  return ((node - 1) & 15) * params.words + ((node - 1) >> 4);
}

// Records a word's members and makes each span a tree. Every word is planted before any is united.
fn plant(word: u32, bits: u32, seeds: u32) {
  members[word] = bits;
  var node = first_node(word);
  for (var rest = bits; rest != 0; node++) {
    let span = first_span(rest);
    atomicStore(&parents[slot_of(node)], select(node, SEEDED, (span & seeds) != 0));
    rest ^= span;
  }
}

// Points each node on the way at its grandparent, so that threads on one long path shorten it for each other.
fn root_of(start: u32) -> u32 {
  var child = SEEDED;
  var node = start;
  while (node != SEEDED) {
    let parent = atomicLoad(&parents[slot_of(node)]);
    if (parent == node) {
      break;
    }
    if (child != SEEDED) {
      atomicMin(&parents[slot_of(child)], parent);
    }
    child = node;
    node = parent;
  }
  return node;
}

fn unite(first: u32, second: u32) {
  var pair = vec2u(first, second);
  while (pair.x != pair.y) {
    pair = vec2u(root_of(pair.x), root_of(pair.y));
    let low = min(pair.x, pair.y);
    let high = max(pair.x, pair.y);
    if (low == high) {
      break;
    }
    // If another thread gave `high` a parent meanwhile, that parent is still to be united with `low`.
    let before = atomicMin(&parents[slot_of(high)], low);
    pair = vec2u(low, select(before, low, before == high));
  }
}
