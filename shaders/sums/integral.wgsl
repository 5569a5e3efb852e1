#include "strip.wgsl"
// Sums within each block, starting from its top and left edges, and stores the result.

// Sums of u8 stay below 2^53, so they need no sign and no rounding. The leading one adds to the exponent.
fn exact_double(sum: vec2u) -> vec2u {
  let shift = u64_leading_zeros(sum) - 11;
  return u64_left(sum, shift) + vec2u(0, select(u32(1074 - shift) << 20, 0, u64_is_zero(sum)));
}

fn store_sums(at: vec2i, run: array<Sums, RUN>) {
  const SIZE = dst_BYTES / (4 * dst_CHANNELS);
  var words = dst_Words();
  for (var i = 0; i < RUN; i++) {
    for (var c = 0; c < dst_CHANNELS; c++) {
      var value = sum_of(run[i], c);
      if (dst_FLOAT && src_MAX == 255) {
        value = exact_double(value);
      } else if (dst_FLOAT && !src_FLOAT) {
        value = f64_from_i64(value);
      }
      if (dst_FLOAT && SIZE == 1) {
        value.x = f64_to_f32_bits(value);
      }
      for (var half = 0; half < SIZE; half++) {
        words[(i * dst_CHANNELS + c) * SIZE + half] = value[half];
      }
    }
  }
  store_words(at, words);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let block = vec2i(group.xy);
  let lane = i32(thread);
  let origin = strip_origin(block, lane);
  let left = lefts[left_index(block, min(lane, BLOCK_ROWS))];
  var sums = array<Sums, RUN>();
  for (var i = 0; i < RUN; i++) {
    sums[i] = tops[top_index(block.y, origin.x + i)];
  }
  hold_strip(origin);

  for (var row = 0; row < rolled(BLOCK_ROWS, !HELD); row++) {
    lines[row][lane] = run_total(strip_row(origin, row));
  }
  workgroupBarrier();
  if (lane < BLOCK_ROWS) {
    _ = scan_line(lane, left);
  }
  workgroupBarrier();

  for (var row = 0; row < rolled(BLOCK_ROWS, !HELD); row++) {
    if (origin.y + row >= tile_start().y) {
      store_sums(origin + vec2i(0, row), sums);
    }
    let run = strip_row(origin, row);
    var across = lines[row][lane];
    for (var i = 0; i < RUN; i++) {
      sums[i] = plus(sums[i], across);
      across = plus(across, term(run[i]));
    }
  }
}
