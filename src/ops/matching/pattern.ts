import { seededRandom } from './random.ts';

// The pairs of points whose brightness a descriptor compares. Changing anything here makes stored descriptors useless.

export const DESCRIPTOR_BITS = 256;
/** No point is further than this from the keypoint. */
export const PATTERN_RADIUS = 16;
/** A patch is turned so that it brightens along x. A pair that lies that way would nearly always give the same bit. */
const MOST_SLANT = 2;
/** Shorter pairs mostly compare noise. */
const LEAST_HEIGHT = 3;
const TRIES = 8;
/** The squared distance at which two points of a blurred patch are half as unlike as they ever get. */
const HALF_UNLIKE = 10;

type Pair = readonly [x1: number, y1: number, x2: number, y2: number];

function randomPair(random: () => number): Pair {
  const coordinate = (): number => Math.floor(random() * (2 * PATTERN_RADIUS + 1)) - PATTERN_RADIUS;
  for (;;) {
    const [x1, y1, x2, y2] = [coordinate(), coordinate(), coordinate(), coordinate()];
    const inside = Math.max(x1 * x1 + y1 * y1, x2 * x2 + y2 * y2) <= PATTERN_RADIUS ** 2;
    const height = Math.abs(y2 - y1);
    if (inside && height >= LEAST_HEIGHT && Math.abs(x2 - x1) <= MOST_SLANT * height) return [x1, y1, x2, y2];
  }
}

/** How much two points of a blurred photo differ, in the mean square: it grows with their distance, and levels off. */
function unlikeness(dx: number, dy: number): number {
  const squared = dx * dx + dy * dy;
  return squared / (squared + HALF_UNLIKE);
}

/** The square of the correlation between two pairs' differences. */
function overlap(a: Pair, b: Pair): number {
  const crossed = unlikeness(a[0] - b[2], a[1] - b[3]) + unlikeness(a[2] - b[0], a[3] - b[1]);
  const straight = unlikeness(a[0] - b[0], a[1] - b[1]) + unlikeness(a[2] - b[2], a[3] - b[3]);
  const covariance = (crossed - straight) / 2;
  return (
    (covariance * covariance) / (unlikeness(a[0] - a[2], a[1] - a[3]) * unlikeness(b[0] - b[2], b[1] - b[3]))
  );
}

/** Each pair is the one, of a few at random, that says least of what the earlier pairs say. */
function choosePairs(): Pair[] {
  const random = seededRandom(1);
  const pairs: Pair[] = [];
  while (pairs.length < DESCRIPTOR_BITS) {
    const tries = Array.from({ length: TRIES }, () => randomPair(random));
    const overlaps = tries.map((pair) => pairs.reduce((sum, other) => sum + overlap(pair, other), 0));
    pairs.push(tries[overlaps.indexOf(Math.min(...overlaps))]);
  }
  return pairs;
}

let pattern: Float32Array<ArrayBuffer> | undefined;

/** Four numbers for each bit. */
export function samplingPattern(): Float32Array<ArrayBuffer> {
  return (pattern ??= Float32Array.from(choosePairs().flat()));
}
