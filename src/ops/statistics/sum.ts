import wgsl from '../../../shaders/statistics/sum.wgsl';
import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { totals } from './totals.ts';

const params = { mask } as const;

export const sum: Op<(image: GpuImage, options?: Options<typeof params>) => Promise<number[]>> = defineOp({
  name: 'sum',
  help: 'Adds up each channel, alpha included. Integer sums are exact below 2^53, and an empty mask gives 0.',
  volumes: true,
  params,
  resolves: true,
  async build({ image, ...options }) {
    const type = image.depth === 'f32' ? 'float' : image.depth === 'i32' ? 'wide' : 'narrow';
    const [[sums]] = await totals(image, { name: 'sum', wgsl, type, ...options });
    return sums.map(({ value }) => value);
  },
});
