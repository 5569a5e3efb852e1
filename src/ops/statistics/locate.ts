import wgsl from '../../../shaders/statistics/locate.wgsl';
import { pixelsToFill } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { KernelStep } from '../../core/step.ts';
import { STORE_WORDS } from './totals.ts';

/**
 * One pixel of two i32: the index at which each of `ends`, the image's `extent`, first occurs. Their bits are
 * inverted, so 0 means nowhere.
 */
export function locate(image: GpuImage, ends: GpuImage, mask?: GpuImage): GpuImage {
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    reduces: true,
    name: 'locate',
    inputs: {
      src: { image },
      mask: { image: mask ?? image },
      ends: { image: ends, region: 'all' },
    },
    scratch: { words: { bytes: () => 8, zeroed: 'once' } },
    kernels: [
      {
        wgsl,
        run: pixelsToFill(16, image),
        rows: 8,
        constants: { MASKED: !!mask },
        scratch: { words: 'atomic<u32>' },
      },
      STORE_WORDS,
    ],
  };
  return recipe(ends, step, { width: 1, channels: 2, depth: 'i32' });
}
