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

// After this many positions, a reflected or wrapped border repeats.
fn period_of(size: i32, border: i32) -> i32 {
  return select(max(1, 2 * size - 2 * i32(border == BORDER_REFLECT101)), size, border == BORDER_WRAP);
}

// The position in 0..size-1 that a position within the first period stands for.
fn fold_phase(phase: i32, size: i32, border: i32) -> i32 {
  return select(min(phase, 2 * size - 1 - i32(border == BORDER_REFLECT101) - phase), phase, border == BORDER_WRAP);
}

// The position in 0..size-1 that `position` stands for. A constant border clamps.
fn fold(position: i32, size: i32, border: i32) -> i32 {
  if (border <= BORDER_REPLICATE) {
    return clamp(position, 0, size - 1);
  }
  if (u32(position) < u32(size)) {
    return position;
  }
  return fold_phase(modulo(position, period_of(size, border)), size, border);
}
