import wgsl from '../../../shaders/masks/strokes.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS, clamp } from '../../core/format.ts';
import { checkGroup } from '../../core/group.ts';
import type { Options, Values } from '../../core/params.ts';
import { inCells, type Bounds } from './cells.ts';
import { drawn, LIKE, parsePoints, type DrawnMaskOp } from './drawn.ts';

const FIELDS = {
  points: { type: 'custom', parse: parsePoints },
  radius: { type: 'f32', above: 0, max: 1e7 },
  hardness: { type: 'f32', default: 0.5, min: 0, max: 1 },
  opacity: { type: 'f32', default: 1, min: 0, max: 1 },
  erase: { type: 'bool', default: false },
} as const;

export type Stroke = Options<typeof FIELDS>;

function parseStrokes(strokes: readonly Stroke[], name: string): Values<typeof FIELDS>[] {
  if (!Array.isArray(strokes)) throw mustBe(name, 'an array of strokes', strokes);
  return Array.from(strokes, (stroke, index) => checkGroup(FIELDS, stroke, `${name}[${index}]`));
}

const params = {
  strokes: {
    type: 'custom',
    parse: parseStrokes,
    help: 'An array of strokes to paint in order, each { points, radius, hardness = 0.5, opacity = 1, erase = false }. Points and radius are in pixels.',
  },
} as const;

export const strokeMask: DrawnMaskOp<typeof params> = defineOp({
  name: 'strokeMask',
  help: 'Paints a mask with a round brush. The time that a pixel takes depends only on the strokes near it.',
  depths: ALL_DEPTHS,
  args: LIKE,
  params,
  example: (like) => [
    like,
    {
      strokes: [
        {
          points: [
            { x: like.width / 4, y: like.height / 2 },
            { x: like.width / 2, y: like.height / 3 },
          ],
          radius: like.height / 20,
        },
      ],
    },
  ],
  build({ like, strokes }) {
    const segments: number[] = [];
    const bounds: Bounds[] = [];
    let reaches = 0;
    strokes.forEach(({ points, radius, hardness, opacity, erase }, stroke) => {
      // One point is a dab.
      for (let index = Number(points.length > 1); index < points.length; index++) {
        const [from, to, reach] = [points[Math.max(0, index - 1)], points[index], radius + 1];
        segments.push(
          from.x,
          from.y,
          to.x,
          to.y,
          radius,
          radius * (1 - hardness),
          erase ? -opacity : opacity,
          stroke,
        );
        bounds.push([
          Math.min(from.x, to.x) - reach,
          Math.min(from.y, to.y) - reach,
          Math.max(from.x, to.x) + reach,
          Math.max(from.y, to.y) + reach,
        ]);
        reaches += reach;
      }
    });
    // About a brush's size, so that a segment is in few cells, and a cell has few that miss a pixel.
    const side = Math.round(
      clamp(reaches / bounds.length || Infinity, Math.sqrt(like.width * like.height) / 128 + 16, 1024),
    );
    const cells = inCells(like, [side, side], bounds);
    const vectors = Float32Array.from(bounds.length > 0 ? segments : [0, 0, 0, 0]);
    return drawn('strokeMask', like, { ...cells, wgsl, data: { ...cells.data, segments: { vectors } } });
  },
});
