/** The `ksize` that stands for Scharr's 3 × 3 aperture. */
export const SCHARR = -1;

const known = /* @__PURE__ */ new Map<number, readonly number[]>();

/** One axis of a derivative's kernel: `order` differences, and sums of neighbours up to its size. */
export function derivativeTaps(order: number, ksize: number): readonly number[] {
  if (ksize === SCHARR) return order ? [-1, 0, 1] : [3, 10, 3];
  const size = ksize === 1 && order ? 3 : ksize;
  const key = size * 32 + order;
  let taps = known.get(key);
  if (taps) return taps;
  taps = [1];
  while (taps.length < size) {
    const shorter: readonly number[] = taps;
    const sign = shorter.length <= order ? -1 : 1;
    taps = [...shorter, 0].map((tap, index) => sign * tap + (shorter[index - 1] ?? 0));
  }
  known.set(key, taps);
  return taps;
}

/** The taps in the middle of a list of `length`. */
export function centred(taps: readonly number[], length: number): number[] {
  return Array.from({ length }, (_, index) => taps[index - (length - taps.length) / 2] ?? 0);
}
