import wgsl from '../../../shaders/arithmetic/in-range.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { DEPTH_INFO, roundHalfEven, saturate } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { pixelUniform, type Numeric } from './operand.ts';

/** A picture's alpha is bounded only by a fourth number. */
function parse(value: number | ArrayLike<number>, name: string, image: GpuImage): number[] {
  const bound = checkParam({ type: 'perChannel' }, value, name, image) as number[];
  if (image.alpha && (value as number[]).length !== 4) bound[3] = name === 'lower' ? -Infinity : Infinity;
  return image.depth === 'f32' ? bound : bound.map(roundHalfEven);
}

const params = {
  lower: {
    type: 'perChannel',
    parse,
    slider: [0, 255],
    help: 'The least value that is selected, in stored units.',
  },
  upper: {
    type: 'perChannel',
    parse,
    slider: [0, 255],
    help: 'The greatest value that is selected, in stored units.',
  },
} as const;

type InRange = (image: GpuImage<Numeric>, options: Options<typeof params>) => GpuImage<'u8', 1>;

export const inRange: Op<InRange> = defineOp({
  name: 'inRange',
  help: 'Makes a mask of the pixels whose channels all lie from lower to upper.',
  volumes: true,
  params,
  example: (image) => [image, { lower: 50, upper: 200 }],
  build({ image, lower, upper }) {
    const { min, max } = DEPTH_INFO[image.depth];
    // Saturating would let the depth's last value into a range that lies beyond it.
    const empty = lower.some((value) => value > max) || upper.some((value) => value < min);
    const fit = (bound: number[], ifEmpty: number) =>
      pixelUniform(
        image,
        bound.map((value) => (empty ? ifEmpty : saturate(value, image.depth))),
      );
    const uniforms = { lower: fit(lower, 1), upper: fit(upper, 0) };
    return recipe(
      image,
      { kind: 'map', name: 'inRange', inputs: { src: { image } }, wgsl, uniforms },
      { depth: 'u8', channels: 1 },
    );
  },
});
