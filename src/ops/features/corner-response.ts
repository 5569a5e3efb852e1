import products from '../../../shaders/features/corner-products.wgsl';
import score from '../../../shaders/features/corner-score.wgsl';
import small from '../../../shaders/features/corner-small.wgsl';
import type { Border } from '../../core/border.ts';
import type { OptionsArg } from '../../core/define-op.ts';
import { DEPTH_INFO } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { MAX_KERNEL_SIZE } from '../../core/limits.ts';
import type { Params } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, type Input } from '../../core/step.ts';
import { centred, derivativeTaps, SCHARR } from '../filters/derivative-taps.ts';
import { derivative } from '../filters/derivative.ts';
import { separable } from '../filters/separable.ts';

/** The largest block, and aperture, of the one-pass kernel. */
const SMALL = 3;

export const harrisK = {
  type: 'f32',
  default: 0.04,
  slider: [0, 0.25],
  help: 'The constant in the Harris score, determinant − k × trace². Higher values find fewer corners.',
} as const;

export const blockSize = {
  type: 'i32',
  min: 1,
  limit: MAX_KERNEL_SIZE,
  default: 3,
  slider: [1, 15],
  help: 'The side of the block over which gradients are summed, in pixels.',
} as const;

export const aperture = {
  type: 'enum',
  values: [1, 3, 5, 7, -1],
  default: 3,
  help: 'The side of the Sobel kernel that measures gradients, in pixels. -1 uses the Scharr kernel.',
} as const;

export type CornerOp<P extends Params> = (
  image: GpuImage<'u8' | 'f32', 1>,
  ...options: OptionsArg<P>
) => GpuImage<'f32', 1>;

export interface Corners {
  readonly blockSize: number;
  readonly ksize: number;
  readonly border: Border;
  /** Harris's constant. Without it the response is the smaller eigenvalue. */
  readonly k?: number;
}

/** Scores each pixel by the products of the gradients in the block around it. */
export function cornerResponse(image: GpuImage, name: string, options: Corners): GpuImage {
  const { blockSize: block, ksize, border, k } = options;
  const gain = ksize === SCHARR ? 8 : 2 ** (ksize - 1);
  const scale = f32(1 / (gain * block * DEPTH_INFO[image.depth].white));
  const constants = { HARRIS: k !== undefined };
  const uniforms = { k: f32(k ?? 0) };

  if (block <= SMALL && ksize <= SMALL) {
    const before = (block >> 1) + 1;
    const after = block + 1 - before;
    const src: Input = {
      image,
      // Each stage reaches one pixel outside, where these agree, and the kernel needs a mirror.
      border: border === 'replicate' ? 'reflect' : border,
      region: (tile: Rect): Rect => grow(tile, before, before, after, after),
    };
    const kernel = {
      wgsl: small,
      rows: 8,
      constants: { ...constants, BLOCK: block },
      uniforms: { ...uniforms, scale, smoothing: f32(...centred(derivativeTaps(0, ksize), 3)) },
    };
    return recipe(
      image,
      { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
      { depth: 'f32' },
    );
  }

  const gradient = (dx: number, dy: number): Input => ({
    image: derivative(image, name, { dx, dy, ksize, border }),
  });
  const inputs = { dx: gradient(1, 0), dy: gradient(0, 1) };
  const tensor = recipe(
    image,
    { kind: 'map', name, wgsl: products, inputs, uniforms: { scale } },
    { depth: 'f32', channels: 3 },
  );
  const ones = Array.from({ length: block }, () => 1);
  const sums = { image: separable(tensor, { name, tapsX: ones, tapsY: ones, border, anySize: true }) };
  return recipe(
    image,
    { kind: 'map', name, wgsl: score, inputs: { sums }, constants, uniforms },
    { depth: 'f32' },
  );
}
