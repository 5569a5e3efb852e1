// Finds the first pixel that equals each of the two `ends`. Indexes are inverted, so that 0 means none.

// Only pixels where `mask` is nonzero count.
override MASKED: bool;

// Bits compare alike on every GPU. The two zeros are one value.
fn bits_of(pixel: src_Pixel) -> u32 {
  let bits = bitcast<u32>(pixel.x);
  return select(bits, 0, src_FLOAT && bits == 0x80000000);
}

@compute @workgroup_size(GROUP_X, GROUP_Y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let ends = vec2u(bits_of(ends_at(vec2i())), bits_of(ends_at(vec2i(1, 0))));
  let origin = run_origin(id);
  var first = vec2u();
  for (var at = origin; at.y < origin.y + ROWS && !past_tile(at); at.y++) {
    let pixels = src_run(at);
    let selected = mask_run(at);
    for (var i = 0; i < RUN; i++) {
      let counts = (at.x + i < tile_end().x) & (!MASKED || selected[i].x != 0);
      let index = ~u32(at.y * src_size().x + at.x + i);
      first = max(first, select(vec2u(), vec2u(index), vec2(counts) & (ends == vec2u(bits_of(pixels[i])))));
    }
  }
  for (var end = 0; end < 2; end++) {
    if (first[end] > atomicLoad(&words[end])) {
      atomicMax(&words[end], first[end]);
    }
  }
}
