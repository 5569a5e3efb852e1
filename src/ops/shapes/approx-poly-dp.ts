import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import { checkPointCall, cross, dot, squaredDistance } from './points.ts';

const PARAMS = { epsilon: { type: 'f32', min: 0 }, closed: { type: 'bool', default: true } } as const;

/** How often a closed curve is crossed in search of two points that are far apart. */
const CROSSINGS = 3;

/** The indices of a stretch's ends. They count on past the last point, round a closed curve. */
type Stretch = readonly [from: number, to: number];

/** The first of the points strictly inside a stretch for which `measure` is greatest, and that measure. */
function farthest(
  points: readonly Point[],
  [from, to]: Stretch,
  measure: (point: Point) => number,
): { index: number; most: number } {
  let index = from;
  let most = 0;
  for (let next = from + 1; next < to; next++) {
    const value = measure(points[next % points.length]);
    if (value <= most) continue;
    index = next;
    most = value;
  }
  return { index, most };
}

/** Cuts a closed curve in two between points that are far apart. It gives one empty stretch if none are. */
function halves(points: readonly Point[], crossings: number, squaredEpsilon: number): Stretch[] {
  const count = points.length;
  for (let from = 0, left = crossings; ; left--) {
    const start = points[from];
    const { index, most } = farthest(points, [from, from + count], (point) => squaredDistance(start, point));
    if (left > 1) from = index % count;
    else if (most <= squaredEpsilon) return [[from, from]];
    else
      return [
        [from, index],
        [index, from + count],
      ];
  }
}

/** Douglas and Peucker's splitting. It gives the start of each stretch that is near enough to straight. */
function split(points: readonly Point[], stretches: readonly Stretch[], squaredEpsilon: number): Point[] {
  const corners: Point[] = [];
  const pending = stretches.toReversed();
  for (let stretch = pending.pop(); stretch; stretch = pending.pop()) {
    const [from, to] = stretch;
    const start = points[from % points.length];
    const end = points[to % points.length];
    const squaredLength = squaredDistance(start, end);
    // The squared distance from the segment, times its squared length, so that whole numbers stay whole.
    const { index, most } = farthest(points, stretch, (point) => {
      const along = dot(start, end, point);
      if (along >= 0 && along <= squaredLength) return cross(start, end, point) ** 2;
      return squaredDistance(along < 0 ? start : end, point) * squaredLength;
    });
    if (most <= squaredEpsilon * squaredLength) corners.push(start);
    else pending.push([index, to], [from, index]);
  }
  return corners;
}

/** Whether a corner lies nearly on a slanting line between its neighbours. */
function isSlight(before: Point, corner: Point, after: Point, squaredEpsilon: number): boolean {
  const slants = before.x !== after.x && before.y !== after.y;
  const isNear = cross(before, after, corner) ** 2 <= 0.5 * squaredEpsilon * squaredDistance(before, after);
  return slants && isNear && dot(corner, before, after) <= 0;
}

/** Splitting leaves some slight corners. This drops them, but never two in a row. */
function withoutSlight(corners: readonly Point[], closed: boolean, squaredEpsilon: number): Point[] {
  const kept: Point[] = [];
  let spare = corners.length - 2;
  let mayDrop = closed;
  corners.forEach((corner, index) => {
    const before = kept.at(-1) ?? corners.at(-1)!;
    const after = corners[index + 1] ?? (closed ? kept[0] : undefined);
    const drops = mayDrop && spare > 0 && after && isSlight(before, corner, after, squaredEpsilon);
    if (drops) spare--;
    else kept.push(corner);
    mayDrop = !drops;
  });
  return kept;
}

/** Fewer of a curve's points, which follow it to about `epsilon` pixels. It is `closed` unless that is false. */
export function approxPolyDP(points: readonly Point[], options: Options<typeof PARAMS>): Point[] {
  const { epsilon, closed } = checkPointCall('approxPolyDP', points, PARAMS, options);
  if (points.length === 0) return [];
  const squaredEpsilon = epsilon ** 2;
  const last = points.length - 1;
  const corners =
    closed || squaredDistance(points[0], points[last]) === 0
      ? split(points, halves(points, closed ? CROSSINGS : 1, squaredEpsilon), squaredEpsilon)
      : [...split(points, [[0, last]], squaredEpsilon), points[last]];
  return withoutSlight(corners, closed, squaredEpsilon);
}
