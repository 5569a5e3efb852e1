import median3 from '../../../shaders/filters/median-3.wgsl';
import median5 from '../../../shaders/filters/median-5.wgsl';
import planes from '../../../shaders/filters/median-planes.wgsl';
import search from '../../../shaders/filters/median-search.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, pixelBytes } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { i32, type Kernel } from '../../core/step.ts';

const LARGEST_NETWORK = 5;
const PLANES_GROUP = [16, 8] as const;
const PLANES_RUN = 4;
const WORD_ROWS = 32;

function planesKernel(image: GpuImage, ksize: number): Kernel {
  const [across, down] = PLANES_GROUP;
  // A word must hold a workgroup's rows and their margins. Whole turns of the workgroup leave no thread idle.
  const most = WORD_ROWS + 1 - ksize;
  const rows = most < down ? most : most - (most % down);
  return {
    wgsl: planes,
    run: PLANES_RUN,
    workgroup: PLANES_GROUP,
    groups: (tile) => [Math.ceil(tile.width / (across * PLANES_RUN)), Math.ceil(tile.height / rows)],
    uniforms: { radius: i32(ksize >> 1), rows: i32(rows) },
    cost: 8 * ksize * image.channels * Math.max(1, down / rows),
  };
}

function kernelFor(image: GpuImage, ksize: number): Kernel {
  const searchCost = ksize ** 2 * 8 * DEPTH_INFO[image.depth].bytes;
  const isTranslucent = image.alpha && !image.opaque;
  if (ksize > LARGEST_NETWORK) {
    if (!isTranslucent) return planesKernel(image, ksize);
    return { wgsl: search, uniforms: { radius: i32(ksize >> 1) }, cost: searchCost };
  }
  const bytes = pixelBytes(image);
  return {
    wgsl: ksize === 3 ? median3 : median5,
    // The rows of a window must fit the registers.
    run: bytes > 4 ? 2 : bytes === 1 ? 8 : 4,
    rows: 8,
    cost: isTranslucent ? searchCost : 2 * ksize ** 2,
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
      help: 'The side of the window, in pixels. It can be up to 31 for u8, and up to 5 for other depths.',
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
