import { roundHalfEven } from '../../core/format.ts';

/** OpenCV's kernels for small sizes with no sigma, out of 256. */
const FIXED_TAPS: Readonly<Record<number, readonly number[]>> = {
  1: [256],
  3: [64, 128, 64],
  5: [16, 64, 96, 64, 16],
  7: [8, 28, 56, 72, 56, 28, 8],
  9: [4, 13, 30, 51, 60, 51, 30, 13, 4],
};

/** A Gaussian that sums to 1. A sigma of 0 is chosen from the size. */
export function gaussianTaps(size: number, sigma: number): number[] {
  if (sigma === 0 && FIXED_TAPS[size]) return FIXED_TAPS[size].map((tap) => tap / 256);
  const width = sigma || 0.15 * size + 0.35;
  const taps: number[] = [];
  let total = 0;
  for (let x = -(size >> 1); taps.length < size; x++)
    total += taps[taps.push(Math.exp(-0.5 * (x / width) ** 2)) - 1];
  return taps.map((tap) => tap / total);
}

/** Whole taps that sum to `total`. Rounding runs from the outside in, each error carried to the next tap. */
export function quantise(taps: readonly number[], total: number): number[] {
  const whole = [...taps];
  const centre = taps.length >> 1;
  let error = 0;
  whole[centre] = total;
  for (let index = 0; index < centre; index++) {
    const exact = taps[index] * total + error;
    const tap = roundHalfEven(exact);
    error = exact - tap;
    whole[index] = whole[taps.length - 1 - index] = tap;
    whole[centre] -= 2 * tap;
  }
  return whole;
}
