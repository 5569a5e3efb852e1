// Several pixels become one, which is known if any of them is.
#include "known.wgsl"

override MARKS_PARTIAL: bool;

struct Merged {
  sum: vec4f,
  count: f32,
  covered: bool,
}

fn merge(merged: ptr<function, Merged>, value: vec4f) {
  let is_partial = MARKS_PARTIAL && value.w < 0;
  if (is_known(value)) {
    (*merged).sum += vec4f(value.xyz, select(value.w, -value.w, is_partial));
    (*merged).count += 1;
  }
  (*merged).covered |= is_hole(value) || (is_known(value) && is_partial);
}

fn mean_of(merged: Merged) -> vec4f {
  if (merged.count == 0) {
    return select(VOID, HOLE, merged.covered);
  }
  let mean = merged.sum / merged.count;
  return vec4f(mean.xyz, select(mean.w, -mean.w, MARKS_PARTIAL && merged.covered));
}
