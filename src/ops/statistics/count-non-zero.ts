import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { grandTotal } from './powers.ts';

const params = { mask } as const;

export const countNonZero: Op<
  (image: GpuImage<Depth, 1>, options?: Options<typeof params>) => Promise<number>
> = defineOp({
  name: 'countNonZero',
  help: 'Counts the pixels that are not zero.',
  channels: [1],
  volumes: true,
  params,
  resolves: true,
  build: ({ image, ...options }) => grandTotal(image, 'nonzero', options.mask),
});
