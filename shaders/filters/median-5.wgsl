#include "median-network.wgsl"

const RADIUS = 2;

fn sort_column(keys: array<u32, 4>) -> array<u32, 4> {
  let low = min(vec2u(keys[0], keys[1]), vec2u(keys[2], keys[3]));
  let high = max(vec2u(keys[0], keys[1]), vec2u(keys[2], keys[3]));
  let a = max(low.x, low.y);
  let b = min(high.x, high.y);
  return array(min(low.x, low.y), min(a, b), max(a, b), max(high.x, high.y));
}

// Batcher's merges of two sorted lists: merge their even places and their odd places, then interleave.

fn merge2(a0: Keys, a1: Keys, b0: Keys, b1: Keys) -> array<Keys, 4> {
  let even = max(a0, b0);
  let odd = min(a1, b1);
  return array<Keys, 4>(min(a0, b0), min(even, odd), max(even, odd), max(a1, b1));
}

fn merge3(a: array<Keys, 3>, b: array<Keys, 3>) -> array<Keys, 6> {
  let even = merge2(a[0], a[2], b[0], b[2]);
  let low = min(a[1], b[1]);
  let high = max(a[1], b[1]);
  return array<Keys, 6>(even[0], min(low, even[1]), max(low, even[1]), min(high, even[2]), max(high, even[2]), even[3]);
}

fn merge5(a: Column, b: Column) -> array<Keys, 10> {
  let even = merge3(array<Keys, 3>(a[0], a[2], a[4]), array<Keys, 3>(b[0], b[2], b[4]));
  let odd = merge2(a[1], a[3], b[1], b[3]);
  return array<Keys, 10>(
    even[0],
    min(odd[0], even[1]), max(odd[0], even[1]),
    min(odd[1], even[2]), max(odd[1], even[2]),
    min(odd[2], even[3]), max(odd[2], even[3]),
    min(odd[3], even[4]), max(odd[3], even[4]),
    even[5],
  );
}

// Of 20 keys, only the middle six can be the median once five more join them.
fn middle_six(a: array<Keys, 10>, b: array<Keys, 10>) -> array<Keys, 6> {
  let even = merge5(Column(a[0], a[2], a[4], a[6], a[8]), Column(b[0], b[2], b[4], b[6], b[8]));
  let odd = merge5(Column(a[1], a[3], a[5], a[7], a[9]), Column(b[1], b[3], b[5], b[7], b[9]));
  return array<Keys, 6>(
    min(odd[3], even[4]), max(odd[3], even[4]),
    min(odd[4], even[5]), max(odd[4], even[5]),
    min(odd[5], even[6]), max(odd[5], even[6]),
  );
}

// The sixth of eleven: the least of the maxima of each way to take six from the fronts of the two lists.
fn median_of(six: array<Keys, 6>, own: Column) -> Keys {
  var median = six[5];
  for (var i = 0; i < 5; i++) {
    median = min(median, max(six[i], own[4 - i]));
  }
  return median;
}

fn medians(columns: Columns) -> array<Keys, RUN> {
  var found = array<Keys, RUN>();
  var left = merge5(columns[1], columns[2]);
  #unroll 4
  for (var pair = 0; pair < RUN / 2; pair++) {
    let x = 2 * pair;
    let right = merge5(columns[x + 3], columns[x + 4]);
    let six = middle_six(left, right);
    found[x] = median_of(six, columns[x]);
    found[x + 1] = median_of(six, columns[x + 5]);
    left = right;
  }
  return found;
}
