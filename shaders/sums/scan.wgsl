#include "blocks.wgsl"
// The including file defines `entry` and `replace` for step n of a chain.

// Loads are batched, because one that follows a store must wait for it.
const BATCH = select(16 / (HIGH + src_CHANNELS), 1, src_FLOAT);

// Replaces each of a chain's entries with `start` plus those before it, and returns the sum of them all.
fn scan(chain: i32, count: i32, start: Sums) -> Sums {
  var total = start;
  for (var first = 0; first < count; first += BATCH) {
    var batch = array<Sums, BATCH>();
    for (var i = 0; i < BATCH; i++) {
      batch[i] = entry(chain, min(first + i, count - 1));
    }
    for (var i = 0; i < BATCH; i++) {
      if (first + i < count) {
        replace(chain, first + i, total);
        total = plus(total, batch[i]);
      }
    }
  }
  return total;
}
