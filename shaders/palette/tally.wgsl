// Gives each pixel of a tile to its nearest centre.
#include "nearest.wgsl"
#include "pixels.wgsl"
#include "tallies.wgsl"

const MAX_K;
override MASKED: bool;

// An offset is at most twice the largest point, and a workgroup's sum of them has 32 bits.
const_assert GROUP_X * GROUP_Y * RUN * ROWS <= 1 << (29 - POINT_BITS);

var<workgroup> centers: array<vec4f, MAX_K>;
var<workgroup> group_tallies: array<array<atomic<u32>, FIELDS>, MAX_K>;

// A thread's latest pixels that share a centre. Neighbours mostly do, and would otherwise queue for its counters.
struct Streak {
  index: i32,
  offsets: vec4i,
  count: u32,
  stray: u32,
}

fn center(index: i32) -> vec4f {
  return centers[index];
}

fn hand_in(streak: Streak) {
  if (streak.count == 0) {
    return;
  }
  for (var channel = 0; channel < src_CHANNELS - i32(src_ALPHA); channel++) {
    atomicAdd(&group_tallies[streak.index][channel], u32(streak.offsets[channel]));
  }
  atomicAdd(&group_tallies[streak.index][COUNT], streak.count);
  atomicMax(&group_tallies[streak.index][STRAY], streak.stray);
}

fn tally_column(top: vec2i) {
  let scale = palette_at(vec2i(0, 1)).x;
  var streak = Streak();
  for (var at = top; at.y < top.y + ROWS && !past_tile(at); at.y++) {
    let pixel = src_at(at);
    if (!counts(pixel) || (MASKED && mask_at(at).x == 0)) {
      continue;
    }
    let point = round(color_of(pixel) * scale);
    let index = nearest_center(point).index;
    if (index != streak.index) {
      hand_in(streak);
      streak = Streak(index, vec4i(), 0, 0);
    }
    let offset = point - center(index);
    streak = Streak(index, streak.offsets + vec4i(offset), streak.count + 1, max(streak.stray, pack_stray(offset)));
  }
  hand_in(streak);
}

fn add_to_image(index: i32, field: i32) {
  let value = atomicLoad(&group_tallies[index][field]);
  let word = word_of(index, field);
  if (value == 0) {
    return;
  }
  if (field == STRAY) {
    atomicMax(&tallies[word], value);
    return;
  }
  let low = atomicAdd(&tallies[word], value) + value;
  let carry = u32(i32(value) >> 31) + u32(low < value);
  if (carry != 0) {
    atomicAdd(&tallies[word + 1], carry);
  }
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  for (var index = i32(thread); index < params.k; index += GROUP_X * GROUP_Y) {
    centers[index] = palette_at(vec2i(index, 0));
    // The kernel that ends a reduction has no inputs.
    if (all(id.xy < vec2u(GROUP_X, GROUP_Y))) {
      before[index] = centers[index];
      before[params.k + index] = palette_at(vec2i(index, 1));
    }
  }
  workgroupBarrier();
  tally_column(run_origin(id));
  workgroupBarrier();
  for (var n = i32(thread); n < params.k * FIELDS; n += GROUP_X * GROUP_Y) {
    add_to_image(n / FIELDS, n % FIELDS);
  }
}
