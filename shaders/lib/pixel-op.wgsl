// Lets a user's `pixel` function work in floats, whatever the depth.
fn map(src: src_Pixel, at: vec2i) -> dst_Pixel {
  return dst_saturate(pixel(vec4f(src), at));
}
