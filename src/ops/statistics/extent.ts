import all from '../../../shaders/statistics/extent-all.wgsl';
import finish from '../../../shaders/statistics/extent-finish.wgsl';
import masked from '../../../shaders/statistics/extent-masked.wgsl';
import { pixelBytes } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Shader } from '../../core/shader.ts';
import { u32, type KernelStep } from '../../core/step.ts';

const INFINITY_BITS = 0x7f800000;

export interface ExtentOptions {
  readonly mask?: GpuImage;
  /** Leaves out the infinities. NaN is always left out. */
  readonly finite?: boolean;
}

/**
 * A 2 × 1 image: each channel's least value, then its greatest. It is f32 for f32 and i32 for integers,
 * so it is exact. Where no value counts, the least is above the greatest.
 */
export function extent(image: GpuImage, { mask, finite }: ExtentOptions = {}): GpuImage {
  return extentBy(image, finite, mask && masked, mask && { mask: { image: mask } });
}

/** Apart from `extent`, so that `draw` does not bundle the masked kernel. */
export function extentBy(
  image: GpuImage,
  finite?: boolean,
  wgsl: Shader = all,
  more?: KernelStep['inputs'],
): GpuImage {
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    reduces: true,
    name: 'extent',
    inputs: { src: { image }, ...more },
    scratch: { keys: { bytes: () => 32, zeroed: 'once' } },
    kernels: [
      {
        wgsl,
        run: pixelBytes(image) === 1 ? 16 : 4,
        rows: 16,
        uniforms: { largest_bits: u32(finite ? INFINITY_BITS - 1 : INFINITY_BITS) },
        scratch: { keys: 'atomic<u32>' },
      },
      { wgsl: finish, workgroup: [1, 1], scratch: { keys: 'vec4u' } },
    ],
  };
  const depth = image.depth === 'f32' ? 'f32' : 'i32';
  return recipe(image, step, { width: 2, height: 1, slices: 1, depth, alpha: false });
}
