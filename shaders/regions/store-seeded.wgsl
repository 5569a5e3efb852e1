// Stores 255 on the members that are united with a seed. A thread owns half a word.
#include "forest.wgsl"

override NOTED: bool;

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = thread_index(id) >> 1;
  if (past_line(thread_index(id))) {
    return;
  }
  let first_bit = (id.x & 1) * 16;
  let bits = members[word];
  var rest = bits & (0xffffu << first_bit);
  var seeded = 0u;
  if (NOTED) {
    seeded = members[note_of(word)];
  }
  for (var node = node_at(word, bits, firstTrailingBit(rest) & 31); rest != 0; node++) {
    let span = first_span(rest);
    seeded |= select(0, span, root_of(node) == SEEDED);
    rest ^= span;
  }
  var words = dst_Words();
  for (var i = 0u; i < 4; i++) {
    // The product moves each of four bits to the bottom of its own byte.
    words[i] = ((((seeded >> (first_bit + 4 * i)) & 15) * 0x204081) & 0x1010101) * 255;
  }
  store_words(word_origin(word) + vec2i(i32(first_bit), 0), words);
}
