// A template: `it` becomes the name of an input. Positions are in the whole input image, whatever part of
// it is bound. A read outside the step's declared region is safe, but gives any value.

fn it_size() -> vec2i {
  return it_view.size;
}

fn it_inside(at: vec2i) -> bool {
  return all(vec2u(at) < vec2u(it_view.size));
}

fn it_word(index: i32) -> u32 {
  return it_buffer[index >> 2][index & 3];
}

fn it_address(at: vec2i) -> i32 {
  var place = at;
  if (it_BORDER == BORDER_WRAP) {
    place = select(at, at + it_view.size, at < it_view.seam);
  }
  return it_view.base + place.y * it_view.stride + place.x * it_BYTES;
}

// One pixel inside the image.
fn it_at(at: vec2i) -> it_Pixel {
  return it_decode(it_load_pixel(it_address(at)));
}

// RUN pixels across inside the image, packed as they are stored.
fn it_words(at: vec2i) -> it_Words {
  return it_load_run(it_address(at));
}

fn it_run(at: vec2i) -> it_Run {
  return it_unpack(it_words(at));
}

// One pixel anywhere, through the border.
fn it_sample(at: vec2i) -> it_Pixel {
  if (it_BORDER == BORDER_CONSTANT && !it_inside(at)) {
    return it_border_value();
  }
  return it_at(vec2i(fold(at.x, it_view.size.x, it_BORDER), fold(at.y, it_view.size.y, it_BORDER)));
}

// RUN pixels anywhere, through the border.
fn it_sample_words(at: vec2i) -> it_Words {
  let row = fold(at.y, it_view.size.y, it_BORDER);
  if (at.x >= 0 && at.x + RUN <= it_view.size.x && (it_BORDER != BORDER_CONSTANT || row == at.y)) {
    return it_words(vec2i(at.x, row));
  }
  var run: it_Run;
  for (var i = 0; i < RUN; i++) {
    run[i] = it_sample(at + vec2i(i, 0));
  }
  return it_pack(run);
}

fn it_sample_run(at: vec2i) -> it_Run {
  return it_unpack(it_sample_words(at));
}
