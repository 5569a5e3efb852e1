import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import { checkPointCall, cross, squaredDistance } from './points.ts';

const AREA_PARAMS = { oriented: { type: 'bool', default: false } } as const;
const LENGTH_PARAMS = { closed: { type: 'bool', default: true } } as const;

/** The area inside a polygon. If `oriented`, it is negative where the points run anticlockwise on the screen. */
export function contourArea(points: readonly Point[], options?: Options<typeof AREA_PARAMS>): number {
  const { oriented } = checkPointCall('contourArea', points, AREA_PARAMS, options);
  let twice = 0;
  for (let index = 2; index < points.length; index++)
    twice += cross(points[0], points[index - 1], points[index]);
  return (oriented ? twice : Math.abs(twice)) / 2;
}

/** The length of the way through the points and, unless `closed` is false, back to the first. */
export function arcLength(points: readonly Point[], options?: Options<typeof LENGTH_PARAMS>): number {
  const { closed } = checkPointCall('arcLength', points, LENGTH_PARAMS, options);
  let length = 0;
  for (let index = closed ? 0 : 1; index < points.length; index++)
    length += Math.sqrt(squaredDistance(points.at(index - 1)!, points[index]));
  return length;
}
