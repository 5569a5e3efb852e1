// Blends the tables of the four cells whose centres surround the pixel.
#include "luma.wgsl"

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  let place = max(vec2f(at) * params.per_pixel - 0.5, vec2f());
  let cell = vec2i(place);
  let levels = tables_at(vec2i(luma(src, src_CHANNELS), cell.y * params.grid.x + cell.x));
  // 1 + level / 256, without the slow conversion to float.
  let corners = bitcast<vec4f>((levels << vec4u(15)) | vec4i(0x3f800000));
  let weight = fract(place);
  let sides = corners.xy + (corners.zw - corners.xy) * weight.y;
  let level = (sides.x + (sides.y - sides.x) * weight.x) * 256 - 256;
  return with_luma(src, src_CHANNELS, i32(round(level)));
}
