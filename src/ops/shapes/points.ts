import { checkOptions, checkParam } from '../../core/check.ts';
import { mustBe, naming } from '../../core/errors.ts';
import type { Params, Values } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';

/** Checks the arguments of a call on a list of points, and gives its options. */
export function checkPointCall<P extends Params>(
  call: string,
  points: readonly Point[],
  params: P,
  options?: unknown,
): Values<P> {
  return naming(call, () => {
    if (!Array.isArray(points)) throw mustBe('points', 'an array of points, { x, y }', points);
    // Contours are long, so only a bad point gets the check that explains itself.
    const bad = points.findIndex(
      (point?: Point) => !(Number.isFinite(point?.x) && Number.isFinite(point?.y)),
    );
    if (bad >= 0) checkParam({ type: 'point' }, points[bad], `points[${bad}]`);
    return checkOptions(params, options);
  });
}

export const squaredDistance = (a: Point, b: Point): number => (a.x - b.x) ** 2 + (a.y - b.y) ** 2;

/** The cross product of the ways from `origin` to `a` and to `b`: positive if `b` is clockwise of `a` on the screen. */
export function cross(origin: Point, a: Point, b: Point): number {
  return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

/** Their dot product. */
export function dot(origin: Point, a: Point, b: Point): number {
  return (a.x - origin.x) * (b.x - origin.x) + (a.y - origin.y) * (b.y - origin.y);
}
