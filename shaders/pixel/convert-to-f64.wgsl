#include "convert-doubles.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  var result: dst_Pixel;
  for (var channel = 0; channel < dst_CHANNELS; channel++) {
    let words = vec2i(converted(src, channel));
    result[0][channel] = words.x;
    result[1][channel] = words.y;
  }
  return result;
}
