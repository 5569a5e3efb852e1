import wgsl from '../../../shaders/masks/polygon.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { ALL_DEPTHS } from '../../core/format.ts';
import { inCells, type Bounds } from './cells.ts';
import { drawn, LIKE, parsePoints, type DrawnMaskOp } from './drawn.ts';

const BAND_ROWS = 8;

const params = {
  points: {
    type: 'custom',
    parse: parsePoints,
    help: 'An array of the corners, each { x, y } in pixels. Fewer than three give an empty mask.',
  },
} as const;

export const polygonMask: DrawnMaskOp<typeof params> = defineOp({
  name: 'polygonMask',
  help: 'Makes a mask of a polygon, such as a lasso selection. Its outline is antialiased.',
  depths: ALL_DEPTHS,
  args: LIKE,
  params,
  example: (like) => [
    like,
    {
      points: [
        { x: like.width / 2, y: 0 },
        { x: like.width, y: like.height },
        { x: 0, y: 0.8 * like.height },
      ],
    },
  ],
  build({ like, points }) {
    const edges = points.map(({ x, y }, index) => [x, y, points.at(index - 1)!.x, points.at(index - 1)!.y]);
    // An edge counts for every pixel to its right, so a cell is a whole band of rows.
    const bounds = edges.map(([, from, , to]): Bounds => [0, Math.min(from, to), 0, Math.max(from, to)]);
    const cells = inCells(like, [like.width + 16, BAND_ROWS], bounds);
    const vectors = Float32Array.from(edges.length > 0 ? edges.flat() : [0, 0, 0, 0]);
    return drawn('polygonMask', like, { ...cells, wgsl, data: { ...cells.data, edges: { vectors } } });
  },
});
