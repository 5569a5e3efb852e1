import countRoots from '../../../shaders/regions/count-roots.wgsl';
import plantRange from '../../../shaders/regions/plant-range.wgsl';
import scanTotals from '../../../shaders/regions/scan-totals.wgsl';
import storeLabels from '../../../shaders/regions/store-labels.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { i32, u32 } from '../../core/step.ts';
import { FOREST_SCRATCH, forestKernel, GROUP_THREADS, uniteKernel, WORD_PIXELS, wordsOf } from './forest.ts';
import { fromWhole } from './whole.ts';

export const LABEL_PARAMS = {
  connectivity: {
    type: 'enum',
    values: [4, 8],
    default: 8,
    help: 'With 4, pixels connect only along their sides. With 8, they also connect diagonally.',
  },
} as const;

export const connectedComponents: Op<
  (image: GpuImage<'u8', 1>, ...options: OptionsArg<typeof LABEL_PARAMS>) => GpuImage<'i32', 1>
> = defineOp({
  name: 'connectedComponents',
  help: 'Labels each connected region of nonzero pixels with a number, counting from 1 in reading order.',
  depths: ['u8'],
  channels: [1],
  params: LABEL_PARAMS,
  build({ image, connectivity }) {
    const count = Math.ceil(wordsOf(image) / GROUP_THREADS);
    const scratch = { totals: 'u32' };
    return fromWhole(image, 'i32', {
      name: 'connectedComponents',
      scratch: { ...FOREST_SCRATCH, totals: { bytes: () => count * 4 } },
      kernels: [
        forestKernel(image, { wgsl: plantRange, run: WORD_PIXELS / 2, uniforms: { bounds: i32(1, 255) } }),
        uniteKernel(image, connectivity),
        forestKernel(image, { wgsl: countRoots, scratch }),
        forestKernel(image, {
          wgsl: scanTotals,
          scratch,
          uniforms: { count: u32(count) },
          threads: GROUP_THREADS,
        }),
        // This one covers the image in runs, not in a line of words.
        forestKernel(image, {
          wgsl: storeLabels,
          scratch,
          threads: undefined,
          cost: 4,
          constants: { TOTAL_WORDS: GROUP_THREADS },
        }),
      ],
    });
  },
});
