#include "../lib/row.wgsl"
#include "median-weighted.wgsl"

// Medians by sorting network, two rows at a time. Each column is sorted once for all the windows that hold
// it, and two windows side by side share the work on their common columns. The including file defines
// RADIUS, `sort_column` and `medians`.

const SIZE = 2 * RADIUS + 1;

// A key for the upper row's window, and one for the lower row's.
alias Keys = vec2u;
alias Column = array<Keys, SIZE>;
alias Columns = array<Column, RUN + 2 * RADIUS>;
alias Rows = array<Row, SIZE + 1>;

// By pointer: a large array that is passed by value and then indexed is copied, which is slow to compile.
fn key_at(rows: ptr<function, Rows>, y: i32, x: i32, channel: i32) -> u32 {
  let byte = (x + RUN) * src_BYTES + channel * VALUE_BYTES;
  let word = byte / 4;
  return key_of((*rows)[y][word / src_WORDS][word % src_WORDS] << (SPARE_BITS - u32(byte % 4 * 8)));
}

fn white_key() -> u32 {
  return key_of(bitcast<u32>(src_saturate(vec4f(src_WHITE)).a) << SPARE_BITS);
}

fn is_opaque(rows: ptr<function, Rows>) -> bool {
  var differences = 0u;
  for (var y = 0; y <= SIZE; y++) {
    for (var x = -RADIUS; x < RUN + RADIUS; x++) {
      differences |= key_at(rows, y, x, src_CHANNELS - 1) ^ white_key();
    }
  }
  return (differences >> SPARE_BITS) == 0;
}

// Adds to sorted keys that both windows share the one key that each has alone.
fn insert(common_keys: array<u32, SIZE - 1>, own: Keys) -> Column {
  var column = Column();
  var rest = own;
  for (var i = 0; i < SIZE - 1; i++) {
    column[i] = min(rest, Keys(common_keys[i]));
    rest = max(own, Keys(common_keys[i]));
  }
  column[SIZE - 1] = rest;
  return column;
}

fn channel_medians(rows: ptr<function, Rows>, channel: i32) -> array<Keys, RUN> {
  var columns = Columns();
  #unroll 12
  for (var x = -RADIUS; x < RUN + RADIUS; x++) {
    var inner = array<u32, SIZE - 1>();
    for (var y = 1; y < SIZE; y++) {
      inner[y - 1] = key_at(rows, y, x, channel);
    }
    columns[x + RADIUS] = insert(sort_column(inner), Keys(key_at(rows, 0, x, channel), key_at(rows, SIZE, x, channel)));
  }
  return medians(columns);
}

fn put_channel(upper: ptr<function, src_Words>, lower: ptr<function, src_Words>, rows: ptr<function, Rows>, at: vec2i, weighted: bool, channel: i32) {
  if (channel >= src_CHANNELS) {
    return;
  }
  let is_alpha = src_ALPHA && channel == 3;
  var found = array<Keys, RUN>();
  if (src_TRANSLUCENT && weighted && !is_alpha) {
    found = weighted_medians(at, channel);
  } else if (weighted || !is_alpha) {
    found = channel_medians(rows, channel);
  }
  for (var x = 0; x < RUN; x++) {
    let keys = select(found[x], Keys(white_key()), is_alpha && !weighted);
    put(upper, x * src_CHANNELS + channel, keys.x);
    put(lower, x * src_CHANNELS + channel, keys.y);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let origin = run_origin(id);
  if (past_tile(origin)) {
    return;
  }
  var rows = Rows();
  for (var at = origin - vec2i(0, 2 * RADIUS); at.y < min(origin.y + ROWS, tile_end().y); at.y += 2) {
    for (var y = 0; y < SIZE - 1; y++) {
      rows[y] = rows[y + 2];
    }
    rows[SIZE - 1] = load_row(at + vec2i(0, RADIUS));
    rows[SIZE] = load_row(at + vec2i(0, RADIUS + 1));
    if (at.y < origin.y) {
      continue;
    }
    let weighted = src_TRANSLUCENT && !is_opaque(&rows);
    var upper = src_Words();
    var lower = src_Words();
    // A loop with a body this long might not be unrolled, and the rows would then leave the registers.
    put_channel(&upper, &lower, &rows, at, weighted, 0);
    put_channel(&upper, &lower, &rows, at, weighted, 1);
    put_channel(&upper, &lower, &rows, at, weighted, 2);
    put_channel(&upper, &lower, &rows, at, weighted, 3);
    store_words(at, upper);
    store_words(at + vec2i(0, 1), lower);
  }
}
