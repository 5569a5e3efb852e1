// A pixel of a pyramid is four values that are known, or else one of these.
const HOLE = vec4f(1e30);
// Outside the image or the atlas, or not a number.
const VOID = vec4f(-1e30);

fn is_hole(value: vec4f) -> bool {
  return value.x >= HOLE.x;
}

fn is_known(value: vec4f) -> bool {
  return abs(value.x) < HOLE.x;
}
