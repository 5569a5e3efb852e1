/** Bounds the working set however much the device could bind. */
const LARGEST_TILE_BYTES = 2 ** 28;
const SMALLEST_TILE_BYTES = 2 ** 14;
const LONG_CHAIN = 100;
const LONG_CHAIN_TILE_BYTES = 2 ** 26;

/** One way of trading time for memory. */
export interface Strategy {
  /** Stores a temporary whole where streaming it would repeat much work, and updates patches in place. */
  readonly stores: boolean;
  /** Puts results in bands, so that they can take over a temporary's memory as that is used up. */
  readonly splitsResults: boolean;
  /** The smallest tile worth trying, given the largest. */
  readonly smallestTile: (largest: number) => number;
}

const STORE_WHAT_IS_COSTLY: Strategy = {
  stores: true,
  splitsResults: false,
  smallestTile: (largest) => largest / 16,
};
const REUSE_BAND_BY_BAND: Strategy = {
  stores: true,
  splitsResults: true,
  smallestTile: (largest) => largest / 16,
};
const STREAM_EVERYTHING: Strategy = {
  stores: false,
  splitsResults: false,
  smallestTile: () => SMALLEST_TILE_BYTES,
};

/** The quickest first. Each is tried with ever smaller tiles before the next. */
export const STRATEGIES: readonly Strategy[] = [STORE_WHAT_IS_COSTLY, REUSE_BAND_BY_BAND, STREAM_EVERYTHING];

export function largestTile(bindingBytes: number): number {
  return Math.min(bindingBytes, LARGEST_TILE_BYTES);
}

/** A long chain holds several tiles and bands at once, and is slow to plan, so larger tiles are not even tried. */
export function firstTile(bindingBytes: number, passCount: number): number {
  return Math.min(largestTile(bindingBytes), passCount > LONG_CHAIN ? LONG_CHAIN_TILE_BYTES : Infinity);
}
