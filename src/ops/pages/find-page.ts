import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Point } from '../../core/rect.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoDepth } from '../photo/retouch.ts';
import { readEdgeMap } from './edge-map.ts';
import { fitSide } from './fit-side.ts';
import { cornersOf, outlineIn } from './outline.ts';

export interface Page {
  /** Clockwise from the top left. One that the picture cuts off lies outside it. */
  readonly corners: [Point, Point, Point, Point];
}

export const findPage: Op<(picture: GpuImage<PhotoDepth, 1 | 3 | 4>) => Promise<Page | undefined>> = defineOp(
  {
    name: 'findPage',
    help: 'Finds the corners of a sheet of paper or a receipt, if there is one.',
    depths: PHOTO_DEPTHS,
    channels: PHOTO_CHANNELS,
    resolves: true,
    async build({ image }): Promise<Page | undefined> {
      const edges = await readEdgeMap(image);
      const outline = outlineIn(edges);
      if (!outline) return undefined;
      const rough = cornersOf(outline);
      const sides = outline.map((line, index) => fitSide(edges, line, rough[index], rough[(index + 1) % 4]));
      const corners = cornersOf(sides).map(({ x, y }) => ({
        x: ((x + 0.5) * image.width) / edges.width - 0.5,
        y: ((y + 0.5) * image.height) / edges.height - 0.5,
      }));
      // The top side is the one that has the paper most nearly below it.
      const below = sides.map(({ normal }) => normal.y);
      const top = below.indexOf(Math.max(...below));
      return { corners: [...corners.slice(top), ...corners.slice(0, top)] as Page['corners'] };
    },
  },
);
