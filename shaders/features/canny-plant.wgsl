// Strong pixels are edges whatever they touch, so only the weak ones are planted, with seeds beside the strong.
#include "../regions/forest.wgsl"

// A word's weak and strong pixels.
fn marked(word: u32) -> vec2u {
  let halves = marks[word].xz | (marks[word].yw << vec2(8));
  return vec2u((halves.x & 0xffff) | (halves.y << 16), (halves.x >> 16) | (halves.y & 0xffff0000));
}

// The pixels of a word that are strong, or have a strong pixel to their left or right.
fn beside_strong(word: u32) -> u32 {
  let column = word % params.row_words;
  let strong = marked(word).y;
  let left = select(0, marks[word - 1].w >> 23, column > 0);
  let right = select(0, (marks[word + 1].x >> 16) << 31, column + 1 < params.row_words);
  return select(0, strong | (strong << 1) | (strong >> 1) | left | right, word < params.words);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = thread_index(id);
  if (past_line(word)) {
    return;
  }
  let own = marked(word);
  members[note_of(word)] = own.y;
  plant(word, own.x, beside_strong(word - params.row_words) | beside_strong(word) | beside_strong(word + params.row_words));
}
