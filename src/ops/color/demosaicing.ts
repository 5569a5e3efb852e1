import colorWgsl from '../../../shaders/color/demosaic-color.wgsl';
import differencesWgsl from '../../../shaders/color/demosaic-differences.wgsl';
import greenWgsl from '../../../shaders/color/demosaic-green.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { i32, type Input, type Uniform } from '../../core/step.ts';

export const BAYER_PATTERNS = ['rggb', 'bggr', 'grbg', 'gbrg'] as const;
export type BayerPattern = (typeof BAYER_PATTERNS)[number];

/** Where red is in each square of four. */
export function redIn(pattern: BayerPattern): Uniform {
  return i32(pattern.indexOf('r') % 2, pattern.indexOf('r') >> 1);
}

const params = {
  pattern: {
    type: 'enum',
    values: BAYER_PATTERNS,
    help: 'The colours of the sensor’s top left 2 × 2 pixels, row by row.',
  },
} as const;

/** This border puts each colour where the pattern would have it. */
function around(image: GpuImage, reach: number): Input {
  return { image, border: 'reflect101', region: (rect: Rect) => grow(rect, reach, reach) };
}

export const demosaicing: Op<
  <D extends 'u8' | 'u16' | 'f32'>(mosaic: GpuImage<D, 1>, options: Options<typeof params>) => GpuImage<D, 3>
> = defineOp({
  name: 'demosaicing',
  help: 'Turns the raw mosaic from a camera’s Bayer sensor into an RGB image, interpolating along edges.',
  depths: ['u8', 'u16', 'f32'],
  channels: [1],
  params,
  example: (image) => [image, { pattern: 'rggb' }],
  build({ image, pattern }) {
    const step = { kind: 'map', name: 'demosaicing', uniforms: { red: redIn(pattern) } } as const;
    const differences = recipe(
      image,
      { ...step, wgsl: differencesWgsl, inputs: { src: around(image, 3) }, cost: 14 },
      { depth: 'f32', channels: 4 },
    );
    const greens = recipe(
      image,
      {
        ...step,
        wgsl: greenWgsl,
        inputs: { src: around(image, 1), differences: around(differences, 3) },
        cost: 48,
      },
      { depth: 'f32', channels: 2 },
    );
    return recipe(
      image,
      { ...step, wgsl: colorWgsl, inputs: { greens: around(greens, 1) }, cost: 5 },
      { channels: 3 },
    );
  },
});
