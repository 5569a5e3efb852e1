#include "merge.wgsl"

fn map(at: vec2i) -> dst_Pixel {
  var merged = Merged();
  for (var i = 0; i < 4; i++) {
    merge(&merged, fine_at(2 * at + vec2i(i & 1, i >> 1)));
  }
  return mean_of(merged);
}
