import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { read } from '../../run/read.ts';
import { otsu } from '../histogram/otsu.ts';

const params = { mask } as const;

export const otsuLevel: Op<(image: GpuImage<'u8', 1>, options?: Options<typeof params>) => Promise<number>> =
  defineOp({
    name: 'otsuLevel',
    help: 'Finds the threshold that best separates dark pixels from light ones.',
    depths: ['u8'],
    channels: [1],
    volumes: true,
    params,
    resolves: true,
    build: async ({ image, ...options }) => (await read(otsu(image, options.mask)))[0],
  });
