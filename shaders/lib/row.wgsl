// A thread's run of `src` with the runs on either side of it, for windows that reach no further across.
alias Row = array<src_Words, 3>;

fn load_row(at: vec2i) -> Row {
  return Row(src_sample_words(at - vec2i(RUN, 0)), src_sample_words(at), src_sample_words(at + vec2i(RUN, 0)));
}

// The bytes at `offset` and `offset + 2` from the start of the thread's own run.
fn pair_at(row: Row, offset: i32) -> u32 {
  let byte = offset + 4 * src_WORDS;
  let word = byte / 4;
  let low = row[word / src_WORDS][word % src_WORDS] >> u32(byte % 4 * 8);
  if (byte % 4 < 2) {
    return low & 0xff00ff;
  }
  let high = row[(word + 1) / src_WORDS][(word + 1) % src_WORDS] << u32(32 - byte % 4 * 8);
  return (low | high) & 0xff00ff;
}
