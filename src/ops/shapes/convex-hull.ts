import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import { checkPointCall, cross, squaredDistance } from './points.ts';

const PARAMS = { clockwise: { type: 'bool', default: false } } as const;

/** The corners among some indices of points, which are in order of x. Each turns the way that the sign `turn` says. */
function chainOf(points: readonly Point[], indices: readonly number[], turn: number): number[] {
  if (squaredDistance(points[indices[0]], points[indices.at(-1)!]) === 0) return [indices[0]];
  const chain: number[] = [];
  for (const index of indices) {
    while (chain.length > 1 && turn * cross(points[chain.at(-2)!], points[chain.at(-1)!], points[index]) <= 0)
      chain.pop();
    chain.push(index);
  }
  return chain;
}

/**
 * The hull's side of greatest y if `sign` is 1, or of least y if it is -1, without its last corner. It is built from
 * both ends towards its peak, which picks the same one of two equal points as OpenCV does.
 */
function sideOf(
  points: readonly Point[],
  sorted: readonly number[],
  sign: number,
  fromLeft: boolean,
): number[] {
  let peak = 0;
  sorted.forEach((index, place) => {
    if (sign * points[index].y > sign * points[sorted[peak]].y) peak = place;
  });
  const left = chainOf(points, sorted.slice(0, peak + 1), -sign);
  const right = chainOf(points, sorted.slice(peak).toReversed(), sign);
  const [rising, falling] = fromLeft ? [left, right] : [right, left];
  return [...rising.slice(0, -1), ...falling.slice(1).toReversed()];
}

/** Starts a ring of indices where they then only rise or only fall, if there is such a place. */
function inOrderGiven(ring: number[]): number[] {
  if (ring.length < 3) return ring;
  const rises = ring.map((index, place) => index > ring.at(place - 1)!);
  const odd = [false, true].find((kind) => rises.indexOf(kind) === rises.lastIndexOf(kind));
  const start = odd === undefined ? 0 : rises.indexOf(odd);
  return [...ring.slice(start), ...ring.slice(0, start)];
}

/** `convexHull` for points that have been checked. */
export function hullOf(points: readonly Point[], clockwise: boolean): Point[] {
  const sorted = points.map((_, index) => index);
  sorted.sort((a, b) => points[a].x - points[b].x || points[a].y - points[b].y);
  if (points.length === 0 || squaredDistance(points[sorted[0]], points[sorted.at(-1)!]) === 0)
    return points.slice(0, 1);
  const ring = [...sideOf(points, sorted, 1, clockwise), ...sideOf(points, sorted, -1, !clockwise)];
  return inOrderGiven(ring).map((index) => points[index]);
}

/** The corners of the least convex polygon round the points. As in OpenCV, `clockwise` is with y upwards. */
export function convexHull(points: readonly Point[], options?: Options<typeof PARAMS>): Point[] {
  const { clockwise } = checkPointCall('convexHull', points, PARAMS, options);
  return hullOf(points, clockwise);
}
