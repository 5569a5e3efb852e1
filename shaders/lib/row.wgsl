// A thread's run of `src` with the runs on either side of it, for windows that reach no further across.
alias Row = array<src_Words, 3>;

// The three loads are in flight together; the few runs that cross an edge are replaced afterwards.
fn load_row(at: vec2i) -> Row {
  let y = fold(at.y, src_size().y, src_BORDER);
  let address = src_address(vec2i(at.x, y));
  const STEP = RUN * src_BYTES;
  var row = Row();
  if (src_aligned(address)) {
    row = Row(src_load_aligned(address - STEP), src_load_aligned(address), src_load_aligned(address + STEP));
  } else {
    row = Row(src_load_unaligned(address - STEP), src_load_unaligned(address), src_load_unaligned(address + STEP));
  }
  let before = at - vec2i(RUN, 0);
  let after = at + vec2i(RUN, 0);
  if (!src_run_inside(before) || !src_run_inside(after)) {
    if (!src_run_inside(before)) {
      row[0] = src_edge_words(before, y);
    }
    if (!src_run_inside(at)) {
      row[1] = src_edge_words(at, y);
    }
    // From left of the image, a wrapped address points at its far end.
    if (!src_run_inside(after) || (src_BORDER == BORDER_WRAP && at.x < 0)) {
      row[2] = src_edge_words(after, y);
    }
  }
  return row;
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
