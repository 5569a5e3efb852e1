// A template, on top of input.wgsl, for an input that is a list.

fn it_count() -> u32 {
  return min(it_word(3), it_view.list_capacity);
}

fn it_item(index: u32, word: u32) -> u32 {
  return it_word(i32(4 + index * it_ITEM_WORDS + word));
}
