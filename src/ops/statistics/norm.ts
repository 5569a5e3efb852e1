import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { minMax } from './min-max.ts';
import { grandTotal, powers } from './powers.ts';

const params = {
  type: {
    type: 'enum',
    values: ['l1', 'l2', 'inf'],
    default: 'l2',
    help: 'l1 is the sum of the absolute values, l2 is the square root of the sum of squares, and inf is the largest absolute value.',
  },
  mask,
} as const;

export const norm: Op<(image: GpuImage, options?: Options<typeof params>) => Promise<number>> = defineOp({
  name: 'norm',
  help: 'Measures the overall magnitude of the values in all channels, as one number.',
  volumes: true,
  params,
  resolves: true,
  async build({ image, type, ...options }) {
    if (type === 'l1') return Math.abs(await grandTotal(image, 'minus-magnitude', options.mask));
    if (type === 'inf') {
      const { min, max } = await minMax(image, options);
      return Math.max(0, ...max, -Math.min(...min));
    }
    let total = 0;
    for (const { sum, squares, unit } of await powers(image, 'minus-magnitude', options.mask)) {
      total += Number.isFinite(sum.value) ? Number(squares) * unit ** 2 : -sum.value;
    }
    return Math.sqrt(total);
  },
});
