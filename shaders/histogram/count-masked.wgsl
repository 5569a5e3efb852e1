#include "count.wgsl"

fn selection(at: vec2i) -> Selection {
  return mask_words(at);
}
