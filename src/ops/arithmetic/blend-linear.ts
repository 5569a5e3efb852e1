import wgsl from '../../../shaders/arithmetic/blend-linear.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';
import { fill } from '../layout/fill.ts';
import { firstImage, secondImage } from './operand.ts';

const DEPTHS = ['u8', 'i8', 'u16', 'i16', 'f32'] as const;
type Blendable = (typeof DEPTHS)[number];
type Weights = GpuImage<Blendable, 1>;

const weights = {
  type: 'image',
  depths: DEPTHS,
  channels: [1],
  same: ['size'],
  help: 'How much each pixel of that image counts: weightsA is for a, and weightsB is for b.',
} as const;

type BlendLinear = <D extends Blendable, C extends Channels>(
  a: GpuImage<D, C>,
  b: GpuImage<NoInfer<D>>,
  weightsA: Weights,
  weightsB: Weights,
) => GpuImage<D, C>;

export const blendLinear: Op<BlendLinear> = defineOp({
  name: 'blendLinear',
  help: 'Blends two images by a weighted mean, with separate weights for each pixel.',
  depths: DEPTHS,
  volumes: true,
  args: {
    a: firstImage,
    b: secondImage('The image to blend with a. It must have the same size and depth.'),
    weightsA: weights,
    weightsB: weights,
  },
  example(image) {
    const { context, width, height, slices } = image;
    return [
      image,
      image,
      ...[1, 3].map((value) => fill(context, { width, height, slices, depth: 'f32', value })),
    ];
  },
  build({ a, b, weightsA, weightsB }) {
    const inputs = { a: { image: a }, b: { image: b }, u: { image: weightsA }, v: { image: weightsB } };
    return mapColor(a, { name: 'blendLinear', inputs, wgsl });
  },
});
