import { checkGroup } from '../../core/group.ts';
import { naming } from '../../core/errors.ts';
import type { Point } from '../../core/rect.ts';
import type { RotatedRect } from './min-area-rect.ts';

const SIZE_FIELDS = { width: { type: 'f32' }, height: { type: 'f32' } } as const;
const RECT_FIELDS = {
  center: { type: 'point' },
  size: {
    type: 'custom',
    parse: (size: RotatedRect['size'], name: string) => checkGroup(SIZE_FIELDS, size, name),
  },
  angle: { type: 'f32' },
} as const;

/** A rotated rectangle's corners, clockwise on the screen from the one that is its bottom left at an angle of 0. */
export function boxPoints(rect: RotatedRect): Point[] {
  const { center, size, angle } = naming('boxPoints', () => checkGroup(RECT_FIELDS, rect, 'rect'));
  const radians = (angle * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  const corner = (x: number, y: number): Point => ({
    x: center.x + x * cos - y * sin,
    y: center.y + x * sin + y * cos,
  });
  const [right, down] = [size.width / 2, size.height / 2];
  return [corner(-right, down), corner(-right, -down), corner(right, -down), corner(right, down)];
}
