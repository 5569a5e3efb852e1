// A workgroup codes one row and adds it to the list: the row's number, its length in bits, and then its bytes.
// Each thread goes through its share of the blocks twice, first to learn where its bits start.
#include "symbols.wgsl"
#include "../regions/count-before.wgsl"

var<workgroup> row_start: u32;

var<private> is_writing: bool;
// Where the next bit goes, counted from the row's first, and the bits of its word so far.
var<private> position: u32;
var<private> pending: u32;

// A word may be shared with the neighbouring threads. Its bytes are reversed, since JPEG fills each from the top.
fn flush(word: u32) {
  let halves = ((pending & 0x00ff00ff) << 8) | ((pending >> 8) & 0x00ff00ff);
  list_merge(row_start + word, 0, (halves << 16) | (halves >> 16));
}

// `codes` holds each symbol's code above its length.
fn emit(symbol: u32, bits: u32, size: u32) {
  let length = (codes[symbol] & 255) + size;
  if (is_writing) {
    let aligned = (((codes[symbol] >> 8) << size) | bits) << (32 - length);
    let used = position & 31;
    pending |= aligned >> used;
    if (used + length >= 32) {
      flush(position >> 5);
      pending = (aligned << 1) << (31 - used);
    }
  }
  position += length;
}

fn emit_share(thread: i32, row: i32) {
  let blocks = src_size().x / BLOCK_PIXELS;
  let share = (blocks + GROUP_X - 1) / GROUP_X;
  for (var block = thread * share; block < min(blocks, (thread + 1) * share); block++) {
    emit_block(block, row);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = tile_start().y + i32(group.y);
  emit_share(i32(thread), row);
  let first = count_before(thread, position);
  let end = first + position;
  if (thread == GROUP_X - 1) {
    let place = list_reserve(2 + (end + 31) / 32);
    list_set(place, 0, u32(row));
    list_set(place + 1, 0, end);
    row_start = place + 2;
  }
  workgroupBarrier();

  for (var word = (first + 31) / 32; word < (end + 31) / 32; word++) {
    list_set(row_start + word, 0, 0);
  }
  storageBarrier();

  is_writing = true;
  position = first;
  emit_share(i32(thread), row);
  if (pending != 0) {
    flush(position >> 5);
  }
}
