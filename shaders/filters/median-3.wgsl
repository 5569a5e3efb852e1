#include "median-network.wgsl"

const RADIUS = 1;

fn sort_column(keys: array<u32, 2>) -> array<u32, 2> {
  return array(min(keys[0], keys[1]), max(keys[0], keys[1]));
}

fn middle(a: Keys, b: Keys, c: Keys) -> Keys {
  return max(min(a, b), min(max(a, b), c));
}

// Of three sorted columns: the middle of the greatest low, the middle middle and the least high.
fn median_of(a: Column, b: Column, own: Column) -> Keys {
  return middle(max(max(a[0], b[0]), own[0]), min(min(a[2], b[2]), own[2]), middle(a[1], b[1], own[1]));
}

fn medians(columns: Columns) -> array<Keys, RUN> {
  var found = array<Keys, RUN>();
  #unroll 4
  for (var pair = 0; pair < RUN / 2; pair++) {
    let x = 2 * pair;
    found[x] = median_of(columns[x + 1], columns[x + 2], columns[x]);
    found[x + 1] = median_of(columns[x + 1], columns[x + 2], columns[x + 3]);
  }
  return found;
}
