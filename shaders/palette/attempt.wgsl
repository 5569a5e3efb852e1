// Each workgroup clusters the sample from a start of its own: greedy k-means++, and then Lloyd's rounds.
#include "../lib/random.wgsl"
#include "grid.wgsl"
#include "nearest.wgsl"

const MAX_K;
const ROUNDS;

// The sum of all the points has 32 bits.
const_assert SLOTS < 1 << (31 - POINT_BITS);

const SLOTS_A_THREAD = (SLOTS + GROUP_X - 1) / GROUP_X;
// The low bits of a ticket, which hold its slot.
const SLOT_MASK = 0x3fffu;
// Further than any two points are apart.
const FAR = 1e14;

var<workgroup> centers: array<vec4f, MAX_K>;
// For each centre, the sums of its points' four channels, and their count.
var<workgroup> sums: array<array<atomic<i32>, 5>, MAX_K>;
// The best ticket in each of four draws.
var<workgroup> tickets: array<atomic<u32>, 4>;
var<workgroup> terms: array<vec4f, GROUP_X>;
// For each of a thread's slots, the squared distance to the nearest centre so far. Zero for an empty slot.
var<private> gaps: array<f32, SLOTS_A_THREAD>;

fn center(index: i32) -> vec4f {
  return centers[index];
}

fn point_in(slot: i32) -> vec4f {
  return select(vec4f(NO_POINT), points_at(vec2i(min(slot, SLOTS), 0)), slot < SLOTS);
}

// Over the workgroup, in a fixed order.
fn total_of(term: vec4f, thread: i32) -> vec4f {
  terms[thread] = term;
  workgroupBarrier();
  var total = vec4f();
  for (var other = 0; other < GROUP_X; other++) {
    total += terms[other];
  }
  workgroupBarrier();
  return total;
}

// Draws four points, each with a chance in proportion to its gap: the winners of races with exponential times.
fn draw_candidates(stream: i32, thread: i32) -> mat4x4f {
  var best = vec4u();
  for (var n = 0; n < SLOTS_A_THREAD; n++) {
    let slot = n * GROUP_X + thread;
    if (gaps[n] == 0) {
      continue;
    }
    for (var draw = 0; draw < 4; draw++) {
      let chance = abs(signed_random(vec2i(slot, 4 * stream + draw), params.seed));
      let speed = gaps[n] / max(-log(max(chance, 1e-9)), 1e-9);
      best[draw] = max(best[draw], (bitcast<u32>(speed) & ~SLOT_MASK) | u32(slot));
    }
  }
  for (var draw = 0; draw < 4; draw++) {
    atomicMax(&tickets[draw], best[draw]);
  }
  workgroupBarrier();
  var candidates = mat4x4f();
  for (var draw = 0; draw < 4; draw++) {
    let ticket = atomicLoad(&tickets[draw]);
    // Once every point is a centre, the rest repeat the first, and are left without members.
    candidates[draw] = select(point_in(i32(ticket & SLOT_MASK)), centers[0], ticket == 0);
  }
  workgroupBarrier();
  if (thread < 4) {
    atomicStore(&tickets[thread], 0);
  }
  return candidates;
}

// The candidate that would leave the least gaps.
fn best_of(candidates: mat4x4f, thread: i32) -> vec4f {
  var left = vec4f();
  for (var n = 0; n < SLOTS_A_THREAD; n++) {
    if (gaps[n] == 0) {
      continue;
    }
    let point = point_in(n * GROUP_X + thread);
    for (var draw = 0; draw < 4; draw++) {
      left[draw] += min(gaps[n], squared_distance(point, candidates[draw]));
    }
  }
  left = total_of(left, thread);
  var best = 0;
  for (var draw = 1; draw < 4; draw++) {
    best = select(best, draw, left[draw] < left[best]);
  }
  return candidates[best];
}

fn seed_centers(attempt: i32, thread: i32) {
  for (var n = 0; n < SLOTS_A_THREAD; n++) {
    gaps[n] = select(FAR, 0, point_in(n * GROUP_X + thread).x == NO_POINT);
  }
  for (var index = 0; index < params.k; index++) {
    let chosen = best_of(draw_candidates(attempt * MAX_K + index, thread), thread);
    if (thread == 0) {
      centers[index] = chosen;
    }
    for (var n = 0; n < SLOTS_A_THREAD; n++) {
      if (gaps[n] > 0) {
        gaps[n] = min(gaps[n], squared_distance(point_in(n * GROUP_X + thread), chosen));
      }
    }
  }
  workgroupBarrier();
}

// Moves each centre to the mean of its points. Gives the thread's squared distances from before the move.
fn move_centers(thread: i32) -> f32 {
  var error = 0f;
  for (var slot = thread; slot < SLOTS; slot += GROUP_X) {
    let point = point_in(slot);
    if (point.x == NO_POINT) {
      continue;
    }
    let nearest = nearest_center(point);
    error += nearest.squared_distance;
    for (var channel = 0; channel < params.channels; channel++) {
      atomicAdd(&sums[nearest.index][channel], i32(point[channel]));
    }
    atomicAdd(&sums[nearest.index][4], 1);
  }
  workgroupBarrier();
  for (var index = thread; index < params.k; index += GROUP_X) {
    let count = atomicExchange(&sums[index][4], 0);
    for (var channel = 0; channel < params.channels && count > 0; channel++) {
      centers[index][channel] = round(f32(atomicExchange(&sums[index][channel], 0)) / f32(count));
    }
  }
  workgroupBarrier();
  return error;
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
  let attempt = i32(group.x);
  let thread = i32(local);
  seed_centers(attempt, thread);
  var error = 0f;
  for (var turn = 0; turn < ROUNDS; turn++) {
    error = move_centers(thread);
  }
  error = total_of(vec4f(error), thread).x;
  if (thread == 0) {
    errors[attempt] = error;
  }
  for (var index = thread; index < params.k; index += GROUP_X) {
    found[attempt * params.k + index] = centers[index];
  }
}
