export interface Tolerance {
  /** The largest difference in any value. Default 0. */
  readonly within?: number;
  /** The same, as a share of the expected peak. */
  readonly ofPeak?: number;
  /** The share of values that may differ at all, for a mask in which a level's difference flips a pixel. */
  readonly flipped?: number;
}

/** Throws unless the values agree, and otherwise says how closely they do. */
export function compare(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  { within = 0, ofPeak = 0, flipped = 0 }: Tolerance,
): string {
  if (actual.length !== expected.length) throw new Error(`${actual.length} values, not ${expected.length}`);
  let [worst, worstAt, peak, differing] = [0, 0, 0, 0];
  for (let index = 0; index < expected.length; index++) {
    const difference = Math.abs(actual[index] - expected[index]);
    if (Number.isNaN(difference)) throw new Error(`value ${index} is not a number`);
    if (difference > worst) [worst, worstAt] = [difference, index];
    if (difference > 0) differing++;
    if (ofPeak) peak = Math.max(peak, Math.abs(expected[index]));
  }
  if (differing > 0 && differing <= flipped * expected.length)
    return `${differing} of ${expected.length} pixels differ`;
  if (worst > Math.max(within, ofPeak * peak)) {
    throw new Error(`wrong result: value ${worstAt} is ${actual[worstAt]}, not ${expected[worstAt]}`);
  }
  return worst === 0 ? 'identical' : `within ${Number(worst.toPrecision(2))}`;
}
