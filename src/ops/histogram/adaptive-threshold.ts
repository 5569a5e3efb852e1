import wgsl from '../../../shaders/histogram/adaptive-threshold.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { clamp, saturate } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { MAX_KERNEL_SIZE } from '../../core/limits.ts';
import type { Options } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { i32 } from '../../core/step.ts';
import { box } from '../filters/box.ts';
import { gaussianTaps } from '../filters/gaussian-taps.ts';
import { separable } from '../filters/separable.ts';

const name = 'adaptiveThreshold';

const params = {
  maxval: {
    type: 'f32',
    default: 255,
    slider: [0, 255],
    help: 'The value that selected pixels become. The others become 0.',
  },
  method: {
    type: 'enum',
    values: ['mean', 'gaussian'],
    default: 'mean',
    help: 'With mean, the block’s pixels count equally. With gaussian, nearer ones count more.',
  },
  type: {
    type: 'enum',
    values: ['binary', 'binary-inv'],
    default: 'binary',
    help: 'With binary, pixels above the threshold are selected. With binary-inv, the others are.',
  },
  blockSize: {
    type: 'i32',
    min: 3,
    limit: MAX_KERNEL_SIZE,
    odd: true,
    slider: [3, 101],
    help: 'The side of the block around each pixel, in pixels.',
  },
  c: {
    type: 'f32',
    default: 0,
    slider: [-30, 30],
    help: 'The threshold is the block’s mean minus this, in stored units.',
  },
} as const;

type AdaptiveThreshold = (image: GpuImage<'u8', 1>, options: Options<typeof params>) => GpuImage<'u8', 1>;

export const adaptiveThreshold: Op<AdaptiveThreshold> = defineOp({
  name,
  help: 'Makes a black and white image by comparing each pixel with the mean of the block around it, which copes with uneven light.',
  depths: ['u8'],
  channels: [1],
  params,
  example: (image) => [image, { blockSize: 15, c: 5 }],
  build({ image, maxval, method, type, blockSize, c }) {
    const filter = { name, border: 'replicate', depth: 'u8' } as const;
    const taps = method === 'gaussian' && gaussianTaps(blockSize, 0);
    const mean = taps
      ? separable(image, { ...filter, tapsX: taps, tapsY: taps, anySize: true })
      : box(image, { ...filter, ksize: [blockSize, blockSize], normalize: true });
    const passing = saturate(maxval, 'u8');
    const [offset, below, above] =
      type === 'binary' ? [Math.ceil(c), 0, passing] : [Math.floor(c), passing, 0];
    return recipe(image, {
      kind: 'map',
      name,
      wgsl,
      inputs: { src: { image }, mean: { image: mean } },
      uniforms: { level: i32(clamp(-offset, -256, 256)), results: i32(below, above) },
    });
  },
});
