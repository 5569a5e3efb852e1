// Stores the next palette, with the counts of the one before.
#include "../lib/u64.wgsl"
#include "tallies.wgsl"

fn count_of(index: i32) -> u32 {
  return tallies[word_of(index, COUNT)];
}

fn sum_of(index: i32, channel: i32) -> f32 {
  let word = word_of(index, channel);
  let sum = vec2u(tallies[word], tallies[word + 1]);
  let is_negative = i32(sum.y) < 0;
  let size = dot(vec2f(select(sum, u64_negate(sum), is_negative)), vec2f(1, 0x1p32));
  return select(size, -size, is_negative);
}

fn mean_of(index: i32) -> vec4f {
  let offsets = vec4f(sum_of(index, 0), sum_of(index, 1), sum_of(index, 2), sum_of(index, 3));
  return before[index] + round(offsets / f32(count_of(index)));
}

// Centres without members take the others' strays, one each. That finds colours too rare to be in the sample.
fn restarted(index: i32) -> vec4f {
  var waiting = 0;
  for (var other = 0; other < index; other++) {
    waiting += i32(count_of(other) == 0);
  }
  for (var other = 0; other < params.k; other++) {
    let stray = tallies[word_of(other, STRAY)];
    if (stray != 0 && waiting == 0) {
      return before[other] + unpack_stray(stray);
    }
    waiting -= i32(stray != 0);
  }
  return before[index];
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let at = run_origin(id);
  if (past_tile(at)) {
    return;
  }
  var pixel = before[at.x];
  if (at.y == 1) {
    pixel = note_of(count_of(at.x), before[params.k].x);
  } else if (params.moves != 0 && count_of(at.x) > 0) {
    pixel = mean_of(at.x);
  } else if (params.moves != 0) {
    pixel = restarted(at.x);
  }
  store(at, dst_Run(pixel));
}
