override CHANNEL: i32;

fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_Pixel(vec4i(src[0][CHANNEL], 0, 0, 0), vec4i(src[1][CHANNEL], 0, 0, 0));
}
