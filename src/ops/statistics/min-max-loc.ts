import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import { read } from '../../run/read.ts';
import { extent } from './extent.ts';
import { locate } from './locate.ts';

const params = { mask } as const;

/** A place has `z` in a volume. Where no pixel counts, its coordinates are -1. */
export interface MinMaxLoc {
  min: number;
  max: number;
  minLoc: Point & { z?: number };
  maxLoc: Point & { z?: number };
}

export const minMaxLoc: Op<
  (image: GpuImage<Depth, 1>, options?: Options<typeof params>) => Promise<MinMaxLoc>
> = defineOp({
  name: 'minMaxLoc',
  help: 'Finds the least and greatest value, and where each first occurs.',
  channels: [1],
  volumes: true,
  params,
  resolves: true,
  async build({ image, ...options }): Promise<MinMaxLoc> {
    const { width, height, slices } = image;
    const ends = extent(image, options);
    const [[min, max], inverted] = await read([ends, locate(image, ends, options.mask)]);
    const found = inverted[0] !== 0;
    const [minLoc, maxLoc] = Array.from(inverted, (bits) => {
      const index = ~bits >>> 0;
      const row = Math.floor(index / width);
      const [x, y, z] = found ? [index % width, row % height, Math.floor(row / height)] : [-1, -1, -1];
      return slices > 1 ? { x, y, z } : { x, y };
    });
    return { min: found ? min : Infinity, max: found ? max : -Infinity, minLoc, maxLoc };
  },
});
