import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { read } from '../../run/read.ts';
import { extent } from './extent.ts';

const params = { mask } as const;

/** One number a channel in each. */
export interface MinMax {
  min: number[];
  max: number[];
}

export const minMax: Op<(image: GpuImage, options?: Options<typeof params>) => Promise<MinMax>> = defineOp({
  name: 'minMax',
  help: 'Finds each channel’s least and greatest value, ignoring NaN. If no pixel counts, min is Infinity and max is -Infinity.',
  volumes: true,
  params,
  resolves: true,
  async build({ image, ...options }): Promise<MinMax> {
    const ends = [...(await read(extent(image, options)))];
    const [min, max] = [ends.slice(0, image.channels), ends.slice(image.channels)];
    // Only a mask can leave an integer channel empty, and then it leaves them all so.
    const empty = image.depth !== 'f32' && min[0] > max[0];
    return empty ? { min: min.fill(Infinity), max: max.fill(-Infinity) } : { min, max };
  },
});
