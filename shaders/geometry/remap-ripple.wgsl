// The map of remap's example.
fn map(at: vec2i) -> dst_Pixel {
  return vec4f(vec2f(at) + 8 * sin(vec2f(at.yx) / 32), 0, 0);
}
