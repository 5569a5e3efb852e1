#include "box-finish.wgsl"

// Colour counts in proportion to its alpha.
const WEIGH_ALPHA;

// The box filter on u8 in one pass. Each thread walks down a run of columns and keeps their sums, two to a
// word. On each row the threads share prefix sums of their runs, and a window is the difference of two.
// The last threads of a group only feed the others.

// Colour times alpha needs a word to itself. The largest window's sum, 255^4, just fits.
const LANES = select(2, 4, WEIGH_ALPHA) * src_WORDS;

// A run's running total at each of its bytes, by channel. Threads are adjacent, to spread over memory banks.
var<workgroup> prefixes: array<u32, RUN * src_CHANNELS * GROUP_X>;

// To assign a vector's component by a loop's counter, FXC unrolls that loop and all those around it.
fn in_channel(channel: u32, value: u32) -> vec4u {
  return select(vec4u(), vec4u(value), vec4u(0, 1, 2, 3) == vec4u(channel));
}

// The total from the start of its run up to the pixel `offset` from the start of this thread's.
fn prefix(thread: u32, offset: u32) -> vec4u {
  var sum = vec4u();
  for (var channel = 0u; channel < src_CHANNELS; channel++) {
    sum += in_channel(channel, prefixes[(offset % RUN * src_CHANNELS + channel) * GROUP_X + offset / RUN + thread]);
  }
  return sum;
}

// Two runs in the same columns, in flight together.
fn load_rows(x: i32, upper: i32, lower: i32) -> array<src_Words, 2> {
  let first = src_address(vec2i(x, fold(upper, src_size().y, src_BORDER)));
  let second = src_address(vec2i(x, fold(lower, src_size().y, src_BORDER)));
  if (src_run_inside(vec2i(x, upper)) && src_run_inside(vec2i(x, lower)) && src_aligned(first | second)) {
    return array<src_Words, 2>(src_load_aligned(first), src_load_aligned(second));
  }
  return array<src_Words, 2>(src_sample_words(vec2i(x, upper)), src_sample_words(vec2i(x, lower)));
}

fn lane_of(words: src_Words, lane: i32) -> u32 {
  if (WEIGH_ALPHA) {
    let pixel = words[lane / 4];
    return ((pixel >> u32(lane % 4 * 8)) & 255) * select(pixel >> 24, 1, lane % 4 == 3);
  }
  return (words[lane / 2] >> u32(lane % 2 * 8)) & 0xff00ff;
}

// Turns sums of colour times alpha back into colour. An opaque window gives exactly the plain sums.
fn finish_weighted(sum: vec4u) -> dst_Pixel {
  const INVERSE_OF_255 = 0xfefefeffu;
  let opaque = sum.a == 255 * params.area;
  let color = vec3f(sum.rgb * select(1, INVERSE_OF_255, opaque));
  return scaled(vec4f(color * select(f32(params.area) / f32(max(sum.a, 1)), 1, opaque), f32(sum.a)));
}

@compute @workgroup_size(GROUP_X)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let corner = tile_start() + vec2i(group.xy) * vec2i(params.writers * RUN, ROWS);
  let x = corner.x + i32(thread) * RUN;
  let column = x - params.lead;
  let reads = column < tile_end().x + i32(params.last) - params.lead;
  let writes = i32(thread) < params.writers && x < tile_end().x;
  let top = corner.y - params.height / 2;

  // The turns before row 0 add up the window of row -1, two rows at a time. Later ones slide it.
  var columns = array<u32, LANES>();
  for (var y = -(params.height + 1) / 2; y < min(ROWS, tile_end().y - corner.y); y++) {
    let filling = y < 0;
    if (reads) {
      let lower = top + params.height + select(y - 1, 2 * y, filling);
      let upper = lower - select(params.height, 1, filling);
      let rows = load_rows(column, max(upper, top - 1), lower);
      let weight = select(0xffffffffu, u32(upper >= top - 1), filling);
      for (var lane = 0; lane < LANES; lane++) {
        columns[lane] += lane_of(rows[1], lane) + weight * lane_of(rows[0], lane);
      }
    }
    if (filling) {
      continue;
    }
    workgroupBarrier();
    var total = vec4u();
    for (var byte = 0u; byte < RUN * src_CHANNELS; byte++) {
      let half = (columns[byte / 4 * 2 + byte % 2] >> ((byte & 2) * 8)) & 0xffff;
      total += in_channel(byte % src_CHANNELS, select(half, columns[byte % u32(LANES)], WEIGH_ALPHA));
      prefixes[byte * GROUP_X + thread] = total[byte % src_CHANNELS];
    }
    workgroupBarrier();
    if (writes) {
      // The first pixel's window ends at `last`, and starts just after `before`.
      var between = vec4u();
      for (var end = RUN - 1u; end < params.last; end += RUN) {
        between += prefix(thread, end);
      }
      let further = prefix(thread, params.last | (RUN - 1));
      var pixels = dst_Run();
      for (var i = 0u; i < RUN; i++) {
        let crossed = further * ((params.last % RUN + i) / RUN) - total * ((params.before + i) / RUN);
        let sum = between + crossed + prefix(thread, params.last + i) - prefix(thread, params.before + i);
        if (WEIGH_ALPHA) {
          pixels[i] = finish_weighted(sum);
        } else {
          pixels[i] = finish(sum);
        }
      }
      store(vec2i(x, corner.y + y), pixels);
    }
  }
}
