import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { powers } from './powers.ts';

const params = { mask } as const;

/** One number a channel in each. */
export interface MeanStdDev {
  mean: number[];
  stdDev: number[];
}

export const meanStdDev: Op<(image: GpuImage, options?: Options<typeof params>) => Promise<MeanStdDev>> =
  defineOp({
    name: 'meanStdDev',
    help: 'Finds each channel’s mean and standard deviation.',
    volumes: true,
    params,
    resolves: true,
    async build({ image, ...options }): Promise<MeanStdDev> {
      const channels = await powers(image, 'value', options.mask);
      return {
        mean: channels.map(({ sum, count }) => sum.value / (count || 1)),
        stdDev: channels.map(({ sum, count, squares, unit }) => {
          const spread = Number(BigInt(count) * squares - sum.exact ** 2n);
          return Number.isFinite(sum.value) ? (Math.sqrt(Math.max(spread, 0)) * unit) / (count || 1) : NaN;
        }),
      };
    },
  });
