import { checkParam } from '../../core/check.ts';
import { mustBe, naming, WgcvError } from '../../core/errors.ts';
import type { Point, Size } from '../../core/rect.ts';
import { checkPoints } from '../geometry/point-transforms.ts';
import { likeliestPose } from './pose.ts';

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The size to straighten a page to: its true proportions, and large enough that none of its sides shrinks.
 * `corners` run clockwise from the top left, and `picture` is the whole, uncropped photo or its size.
 */
export function pageSize(corners: readonly Point[], picture: Size): Size {
  return naming('pageSize', () => {
    const [topLeft, topRight, bottomRight, bottomLeft] = checkPoints(corners, 4, 'corners');
    if (typeof picture !== 'object' || !picture)
      throw mustBe('picture', 'an image, or its { width, height }', picture);
    for (const side of ['width', 'height'] as const)
      checkParam({ type: 'f32', above: 0 }, picture[side], `picture.${side}`);
    const pose = likeliestPose(corners, picture);
    if (!pose)
      throw new WgcvError(
        'argument',
        'corners must go round the page in order, but these cross or make a dent',
      );
    const { proportions } = pose;
    const widest = Math.max(distance(topLeft, topRight), distance(bottomLeft, bottomRight));
    const tallest = Math.max(distance(topLeft, bottomLeft), distance(topRight, bottomRight));
    const width = Math.max(widest, tallest * proportions);
    return { width: Math.max(1, Math.round(width)), height: Math.max(1, Math.round(width / proportions)) };
  });
}
