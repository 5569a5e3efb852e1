// The second operand is `params.scalar`, not an image.
override SCALAR: bool = false;

// The second image of a binary op: one channel serves for all.
fn operand(b: b_Pixel) -> b_Pixel {
  return select(b, b.xxxx, b_CHANNELS == 1);
}
