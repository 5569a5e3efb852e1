// A template, on top of load.wgsl, for an output.

// Clamps to the depth. Positions outside the image are ignored.
fn it_store3(at: vec3i, pixel: it_Pixel) {
  if (!it_inside3(at)) {
    return;
  }
  const MASK = 0xffffffffu >> it_SPARE_BITS;
  let elements = bitcast<vec4u>(select(it_clamp(vec4i(pixel)), pixel, it_FLOAT)) & vec4u(MASK);
  let start = it_address(at);
  var bits = 0u;
  var mask = 0u;
  for (var channel = 0; channel < it_CHANNELS; channel++) {
    let address = start + channel * it_ELEMENT_BYTES;
    let shift = u32(address & 3) * 8;
    bits |= elements[channel] << shift;
    mask |= MASK << shift;
    if (shift == it_SPARE_BITS || channel == it_CHANNELS - 1) {
      let index = address >> 2;
      if (it_BYTES % 4 == 0) {
        atomicStore(&it_buffer[index], bits);
      } else {
        // Other threads own the rest of the word, so only this pixel's bits are flipped.
        atomicXor(&it_buffer[index], (it_word(index) ^ bits) & mask);
      }
      bits = 0;
      mask = 0;
    }
  }
}

fn it_store(at: vec2i, pixel: it_Pixel) {
  it_store3(vec3i(at, 0), pixel);
}
