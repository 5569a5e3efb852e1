// A key is a value in the top bits of a u32, ordered as the values are. Its lower bits may hold anything:
// they only break ties.

const VALUE_BYTES = src_BYTES / src_CHANNELS;
const SPARE_BITS = u32(32 - 8 * VALUE_BYTES);
const SIGN = select(0u, 0x80000000u, src_MIN < 0);

fn key_of(top_bits: u32) -> u32 {
  return top_bits ^ select(SIGN, 0xffffffff, src_FLOAT && top_bits >= SIGN);
}

fn bits_of(key: u32) -> u32 {
  return (key ^ select(SIGN, 0xffffffff, src_FLOAT && key < SIGN)) >> SPARE_BITS;
}

// Puts a key's value at an index of a run's values, which must still be zero.
fn put(words: ptr<function, src_Words>, index: i32, key: u32) {
  let byte = index * VALUE_BYTES;
  (*words)[byte / 4] |= bits_of(key) << u32(byte % 4 * 8);
}
