// Unites each word's spans with those that they touch earlier in raster order.
#include "forest.wgsl"

override DIAGONAL: bool;
override VOLUME: bool;

// A word's members, between those of its neighbours in the row.
fn members_around(word: u32, column: u32) -> vec3u {
  let inside = vec3(column > 0, true, column + 1 < params.row_words);
  return select(vec3u(), vec3u(members[word - 1], members[word], members[word + 1]), inside);
}

// The pixels that have a member to their left.
fn on_left(row: vec3u) -> u32 {
  return (row.y << 1) | (row.x >> 31);
}

fn on_right(row: vec3u) -> u32 {
  return (row.y >> 1) | (row.z << 31);
}

// Two stretches are united once, where they first touch, however many words they share.
fn unite_rows(word: u32, own: vec3u, other_word: u32, column: u32) {
  let other = members_around(other_word, column);
  let straight = own.y & other.y & ~(on_left(own) & on_left(other));
  let corners = select(0, own.y & ~other.y, DIAGONAL);
  var leftwards = corners & on_left(other) & ~on_left(own);
  var rightwards = corners & on_right(other) & ~on_right(own);
  // One loop for all three kinds keeps neighbouring threads in step.
  for (var rest = straight | leftwards | rightwards; rest != 0; ) {
    let bit = firstTrailingBit(rest);
    let pixel = 1u << bit;
    var across = i32(bit);
    if ((leftwards & pixel) != 0) {
      across--;
      leftwards ^= pixel;
    } else if ((rightwards & pixel) != 0) {
      across++;
      rightwards ^= pixel;
    }
    rest = (rest ^ pixel) | rightwards;
    let bits = select(select(other.y, other.x, across < 0), other.z, across > 31);
    unite(node_at(word, own.y, bit), node_at(other_word + u32(across >> 5), bits, u32(across & 31)));
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let word = thread_index(id);
  if (past_line(word)) {
    return;
  }
  let column = word % params.row_words;
  let own = members_around(word, column);
  if (own.y == 0) {
    return;
  }
  if ((own.y & on_left(own) & 1) != 0) {
    unite(first_node(word), node_at(word - 1, own.x, 31));
  }
  let row = word / params.row_words;
  let y = select(row, row % params.height, VOLUME);
  if (y > 0) {
    unite_rows(word, own, word - params.row_words, column);
  }
  if (VOLUME && row >= params.height) {
    let reach = u32(DIAGONAL);
    for (var near = max(y, reach) - reach; near <= min(y + reach, params.height - 1); near++) {
      unite_rows(word, own, (row - y - params.height + near) * params.row_words + column, column);
    }
  }
}
