// From -1 to 1, and the same on every GPU.
fn signed_random(at: vec2i, stream: u32) -> f32 {
  var bits = u32(at.x) * 0x9e3779b1 + u32(at.y) * 0x85ebca77 + stream * 0xc2b2ae3d;
  bits = (bits ^ (bits >> 16)) * 0x21f0aaad;
  bits = (bits ^ (bits >> 15)) * 0x735a2d97;
  return f32(i32(bits) >> 8) / 0x800000;
}
