const BLOCK;
const SOME_COVERED;
const SOME_CLEAR;

fn map(at: vec2i) -> dst_Pixel {
  var found = 0;
  for (var y = 0; y < BLOCK; y++) {
    for (var x = 0; x < BLOCK; x++) {
      found |= select(SOME_CLEAR, SOME_COVERED, mask_sample(at * BLOCK + vec2i(x, y)).x != 0);
    }
  }
  return vec4i(found, 0, 0, 0);
}
