fn map(head: head_Pixel, tail: tail_Pixel, at: vec2i) -> dst_Pixel {
  var merged = head;
  for (var channel = 0; channel < tail_CHANNELS; channel++) {
    merged[head_CHANNELS + channel] = tail[channel];
  }
  return merged;
}
