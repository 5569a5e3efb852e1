const BORDER_CONSTANT = 0;
const BORDER_REPLICATE = 1;
const BORDER_REFLECT = 2;
const BORDER_REFLECT101 = 3;
const BORDER_WRAP = 4;

// Never negative. Some compilers get `%` wrong for negative operands.
fn modulo(value: i32, period: i32) -> i32 {
  let rest = i32(u32(select(value, ~value, value < 0)) % u32(period));
  return select(rest, period - 1 - rest, value < 0);
}

// Like `fold` for positions less than one size outside, with no branch. Further ones stay outside.
fn fold_once(position: i32, size: i32, border: i32) -> i32 {
  if (border <= BORDER_REPLICATE) {
    return clamp(position, 0, size - 1);
  }
  if (border == BORDER_WRAP) {
    return position + select(0, size, position < 0) - select(0, size, position >= size);
  }
  let repeat = i32(border == BORDER_REFLECT);
  let right = max(position, -position - repeat);
  return min(right, 2 * size - 2 + repeat - right);
}

// The position in 0..size-1 that `position` stands for. A constant border clamps.
fn fold(position: i32, size: i32, border: i32) -> i32 {
  let near = fold_once(position, size, border);
  if (border <= BORDER_REPLICATE || u32(near) < u32(size)) {
    return near;
  }
  let period = select(max(1, 2 * size - 2 * i32(border == BORDER_REFLECT101)), size, border == BORDER_WRAP);
  return fold_once(modulo(position, period), size, border);
}
