fn map(head: head_Pixel, tail: tail_Pixel, at: vec2i) -> dst_Pixel {
  var merged = head;
  for (var channel = 0; channel < tail_CHANNELS; channel++) {
    merged[0][head_CHANNELS + channel] = tail[0][channel];
    merged[1][head_CHANNELS + channel] = tail[1][channel];
  }
  return merged;
}
