#include "blocks.wgsl"
// A workgroup has one block, and each thread a strip of it, one run wide.

// The spare column keeps the threads that walk along the lines in different memory banks.
var<workgroup> lines: array<array<Sums, LANES + 1>, LINES>;

fn strip_origin(block: vec2i, lane: i32) -> vec2i {
  return vec2i(block.x * BLOCK_WIDTH + lane * RUN, (block.y + first_block_row()) * BLOCK_ROWS);
}

// Bytes, or narrow sums of one channel, leave room to hold the strip in registers. Others load each row as they go.
const HELD = src_MAX == 255 || (!WIDE && src_CHANNELS == 1);
var<private> strip: array<src_Words, BLOCK_ROWS>;

// Alignment is tested once, so that the loads overlap.
fn hold_strip(origin: vec2i) {
  if (!HELD) {
    return;
  }
  let start = src_address(origin);
  let stride = src_address(origin + vec2i(0, 1)) - start;
  if (src_aligned(start | stride)) {
    for (var row = 0; row < BLOCK_ROWS; row++) {
      strip[row] = src_load_aligned(start + row * stride);
    }
  } else {
    for (var row = 0; row < BLOCK_ROWS; row++) {
      strip[row] = src_load_unaligned(start + row * stride);
    }
  }
}

fn strip_row(origin: vec2i, row: i32) -> src_Run {
  if (HELD) {
    return src_unpack(strip[row]);
  }
  return src_run(origin + vec2i(0, row));
}

fn run_total(run: src_Run) -> Sums {
  var total = Sums();
  for (var i = 0; i < RUN; i++) {
    total = plus(total, term(run[i]));
  }
  return total;
}

// Replaces each entry of a line with `start` plus those before it, and returns the sum of them all.
fn scan_line(line: i32, start: Sums) -> Sums {
  var total = start;
  for (var lane = 0; lane < rolled(LANES, !HELD); lane++) {
    let entry = lines[line][lane];
    lines[line][lane] = total;
    total = plus(total, entry);
  }
  return total;
}
