// A template: `it` becomes the name of an image among a kernel's arguments.

const it_ELEMENT_BYTES = it_BYTES / it_CHANNELS;
const it_SPARE_BITS = u32(32 - 8 * it_ELEMENT_BYTES);

fn it_size() -> vec2i {
  return args.it.size.xy;
}

fn it_inside3(at: vec3i) -> bool {
  return all(vec3u(at) < vec3u(args.it.size));
}

fn it_inside(at: vec2i) -> bool {
  return it_inside3(vec3i(at, 0));
}

fn it_address(at: vec3i) -> i32 {
  return args.it.offset + at.z * args.it.slice_stride + at.y * args.it.stride + at.x * it_BYTES;
}

// Positions outside the image give the nearest pixel inside.
fn it_load3(at: vec3i) -> it_Pixel {
  let start = it_address(clamp(at, vec3i(), args.it.size - 1));
  var value = vec4i();
  for (var channel = 0; channel < it_CHANNELS; channel++) {
    let address = start + channel * it_ELEMENT_BYTES;
    let top = it_word(address >> 2) << (it_SPARE_BITS - u32(address & 3) * 8);
    value[channel] = select(i32(top >> it_SPARE_BITS), i32(top) >> it_SPARE_BITS, it_MIN < 0);
  }
  return bitcast<it_Pixel>(value);
}

fn it_load(at: vec2i) -> it_Pixel {
  return it_load3(vec3i(at, 0));
}
