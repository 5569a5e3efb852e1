#include "totals.wgsl"

alias Term = src_Pixel;

fn terms(pixel: src_Pixel, at: vec2i) -> Terms {
  return Terms(pixel);
}
