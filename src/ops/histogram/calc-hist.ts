import wgsl from '../../../shaders/histogram/calc-hist.wgsl';
import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { countLevels } from './count.ts';
import { toBins } from './to-bins.ts';

const params = { mask } as const;

export const calcHist: Op<
  <C extends Channels>(
    image: GpuImage<'u8' | 'u16' | 'f32', C>,
    options?: Options<typeof params>,
  ) => GpuImage<'i32', C>
> = defineOp({
  name: 'calcHist',
  help: 'Counts the values of each channel, including alpha, in 256 bins from 0 to white. The histogram is a 256 × 1 image of i32.',
  depths: ['u8', 'u16', 'f32'],
  volumes: true,
  params,
  build({ image, ...options }) {
    const finish = { wgsl, run: 1, workgroup: [64, 1], scratch: { bins: 'i32' } } as const;
    return countLevels(
      toBins('calcHist', image, 'equal'),
      { name: 'calcHist', ...options, finish },
      { depth: 'i32' },
    );
  },
});
