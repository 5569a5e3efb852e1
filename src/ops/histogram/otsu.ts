import wgsl from '../../../shaders/histogram/otsu.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { countLevels } from './count.ts';

/** A 1 × 1 image of the level that best parts dark from light. */
export function otsu(image: GpuImage, mask?: GpuImage): GpuImage {
  const finish = { wgsl, workgroup: [128, 1], scratch: { bins: 'u32' } } as const;
  return countLevels(image, { name: 'otsu', mask, finish }, { width: 1 });
}
