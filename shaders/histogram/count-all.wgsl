#include "count.wgsl"

fn selection(at: vec2i) -> Selection {
  var every: Selection;
  for (var word = 0; word < RUN / 4; word++) {
    every[word] = 0xffffffff;
  }
  return every;
}
