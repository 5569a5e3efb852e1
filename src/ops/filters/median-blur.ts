import median3 from '../../../shaders/filters/median-3.wgsl';
import median5 from '../../../shaders/filters/median-5.wgsl';
import search from '../../../shaders/filters/median-search.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, pixelBytes } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { i32, type Kernel } from '../../core/step.ts';

const LARGEST_NETWORK = 5;

function kernelFor(image: GpuImage, ksize: number): Kernel {
  const searchCost = ksize ** 2 * 8 * DEPTH_INFO[image.depth].bytes;
  if (ksize > LARGEST_NETWORK) {
    return { wgsl: search, uniforms: { radius: i32(ksize >> 1) }, cost: searchCost };
  }
  const bytes = pixelBytes(image);
  return {
    wgsl: ksize === 3 ? median3 : median5,
    // The rows of a window must fit the registers.
    run: bytes > 4 ? 2 : bytes === 1 ? 8 : 4,
    rows: 8,
    cost: image.alpha && !image.opaque ? searchCost : 2 * ksize ** 2,
  };
}

export const medianBlur = defineOp({
  name: 'medianBlur',
  help: 'Replaces each value by the median of its window, which removes specks and keeps edges.',
  params: {
    ksize: {
      type: 'i32',
      min: 1,
      limit: 31,
      odd: true,
      slider: [1, 31],
      help: 'The side of the window: an odd number up to 31 for u8, and up to 5 for other depths.',
    },
  },
  example: (image) => [image, { ksize: 3 }],
  build({ image, ksize }) {
    if (ksize === 1) return view(image);
    if (ksize > LARGEST_NETWORK && image.depth !== 'u8') {
      throw mustBe('ksize', `1, 3 or 5 for ${image.depth} (larger windows need u8)`, ksize, 'unsupported');
    }
    const radius = ksize >> 1;
    const region = (tile: Rect): Rect => grow(tile, radius, radius, radius, radius);
    const inputs = { src: { image, border: 'replicate', region } } as const;
    const kernels = [kernelFor(image, ksize)];
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name: 'medianBlur', inputs, kernels },
      { opaque: image.opaque },
    );
  },
});
