// A template: `it` becomes the name of an input. Positions are in the whole input image, whatever part of
// it is bound. A read outside the step's declared region gives any value; see src/wgsl/bounds.ts.

fn it_size() -> vec2i {
  return it_view.size;
}

fn it_inside(at: vec2i) -> bool {
  return all(vec2u(at) < vec2u(it_view.size));
}

fn it_address(at: vec2i) -> i32 {
  var place = at;
  if (it_BORDER == BORDER_WRAP) {
    place = select(at, at + it_view.size, at < it_view.seam);
  }
  return it_view.base + place.y * it_view.stride + place.x * it_BYTES;
}

// Whether runs from this address can be loaded by the widest access.
fn it_aligned(address: i32) -> bool {
  return (address & (it_ALIGNMENT - 1)) == 0;
}

// One pixel inside the image.
fn it_at(at: vec2i) -> it_Pixel {
  return it_decode(it_load_pixel(it_address(at)));
}

// RUN pixels across inside the image, packed as they are stored.
fn it_words(at: vec2i) -> it_Words {
  let address = it_address(at);
  if (it_aligned(address)) {
    return it_load_aligned(address);
  }
  return it_load_unaligned(address);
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

// Whether a run lies in the image's columns, and in a row that is stored.
fn it_run_inside(at: vec2i) -> bool {
  let size = it_view.size;
  return at.x >= 0 && at.x + RUN <= size.x && (it_BORDER != BORDER_CONSTANT || u32(at.y) < u32(size.y));
}

// A run that crosses an edge. The threads that take this path hold up their whole dispatch, so it has no
// branch for its loads to wait behind.
fn it_edge_words(at: vec2i, row: i32) -> it_Words {
  let width = it_view.size.x;
  let period = period_of(width, it_BORDER);
  var phase = modulo(at.x, period);
  var run = it_Run();
  for (var i = 0; i < RUN; i++) {
    let clamped = clamp(at.x + i, 0, width - 1);
    run[i] = it_at(vec2i(select(fold_phase(phase, width, it_BORDER), clamped, it_BORDER <= BORDER_REPLICATE), row));
    if (it_BORDER == BORDER_CONSTANT && !it_inside(at + vec2i(i, 0))) {
      run[i] = it_border_value();
    }
    phase = select(phase + 1, 0, phase + 1 == period);
  }
  return it_pack(run);
}

// RUN pixels anywhere, through the border.
fn it_sample_words(at: vec2i) -> it_Words {
  let row = fold(at.y, it_view.size.y, it_BORDER);
  if (it_run_inside(at)) {
    return it_words(vec2i(at.x, row));
  }
  return it_edge_words(at, row);
}

fn it_sample_run(at: vec2i) -> it_Run {
  return it_unpack(it_sample_words(at));
}
