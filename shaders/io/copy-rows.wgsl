// Copies rows of bytes between any two offsets and strides. A thread owns one word of the destination, and
// leaves the bytes of it that belong to no row as they were.
struct Rows {
  from_offset: u32,
  from_stride: u32,
  to_offset: u32,
  to_stride: u32,
  row_bytes: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> rows: Rows;
@group(0) @binding(1) var<storage, read> src: array<u32>;
@group(0) @binding(2) var<storage, read_write> dst: array<u32>;

// The column and row of a byte of the destination. Bytes before the first row wrap round to a row past the last.
fn place_of(address: u32) -> vec2u {
  let distance = address - rows.to_offset;
  return vec2u(distance % rows.to_stride, distance / rows.to_stride);
}

fn holds(place: vec2u, bytes: u32) -> bool {
  return place.x + bytes <= rows.row_bytes && place.y < rows.count;
}

// Four bytes from `place` on.
fn source_word(place: vec2u) -> u32 {
  let address = rows.from_offset + place.y * rows.from_stride + place.x;
  let shift = (address & 3) * 8;
  return (src[address >> 2] >> shift) | ((src[min((address + 3) >> 2, arrayLength(&src) - 1)] << 1) << (31 - shift));
}

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var index = id.x; index < arrayLength(&dst); index += groups.x * 128) {
    let first = place_of(index * 4);
    if (holds(first, 4)) {
      dst[index] = source_word(first);
      continue;
    }
    var word = dst[index];
    for (var byte = 0u; byte < 4; byte++) {
      let place = place_of(index * 4 + byte);
      if (holds(place, 1)) {
        word = insertBits(word, source_word(place), byte * 8, 8);
      }
    }
    dst[index] = word;
  }
}
