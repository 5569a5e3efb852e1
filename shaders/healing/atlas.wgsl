// A point is a pixel of the image at this level's size, and a place is a pixel of the atlas; see atlas.ts.

const ACROSS;
const NOWHERE = vec2i(-1);

// For the level that is `up` coarser than this one.
fn place_above(point: vec2i, up: u32) -> vec2i {
  let bits = u32(params.cell_bits) - up;
  let cell = (point >> vec2u(bits)) - params.grid.xy;
  if (any(vec2u(cell) >= vec2u(params.grid.zw)) || any((point << vec2u(up)) >= params.extent)) {
    return NOWHERE;
  }
  let slot = table[cell.y * params.grid.z + cell.x];
  let corner = vec2u(u32(slot) % ACROSS, u32(slot) / ACROSS) << vec2u(bits);
  return select(vec2i(corner) + (point & vec2i((1i << bits) - 1)), NOWHERE, slot < 0);
}

fn place_of(point: vec2i) -> vec2i {
  return place_above(point, 0);
}

// Negative in a slot that is not used.
fn point_of(place: vec2i) -> vec2i {
  let bits = vec2u(u32(params.cell_bits));
  let slot = place >> bits;
  let entry = params.grid.z * params.grid.w + 2 * (slot.y * ACROSS + slot.x);
  return (vec2i(table[entry], table[entry + 1]) << bits) + place - (slot << bits);
}

// In scratch that has an element for each place.
fn index_of(place: vec2i) -> i32 {
  return ((place.y * ACROSS) << u32(params.cell_bits)) + place.x;
}
