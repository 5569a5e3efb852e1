// A match is the offset from a patch's centre to a known pixel, in two halves of a word, and the bits of how much the
// two patches differ.

// That of a patch that does not touch the hole.
const NO_MATCH = vec2u(0x80008000, 0);

fn match_of(offset: vec2i, difference: f32) -> vec2u {
  return vec2u((u32(offset.x) & 0xffff) | (u32(offset.y) << 16), bitcast<u32>(difference));
}

fn is_match(found: vec2u) -> bool {
  return found.x != NO_MATCH.x;
}

fn offset_of(found: vec2u) -> vec2i {
  return vec2i(vec2u(found.x << 16, found.x)) >> vec2u(16);
}

fn difference_of(found: vec2u) -> f32 {
  return bitcast<f32>(found.y);
}
