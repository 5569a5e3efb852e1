import wgsl from '../../../shaders/spectra/mul-spectrums.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';

type Spectrum = GpuImage<'f32', 2>;

const params = {
  conjugate: {
    type: 'bool',
    default: false,
    help: 'Takes the conjugate of b, which correlates instead of convolving.',
  },
} as const;

export const mulSpectrums: Op<(a: Spectrum, b: Spectrum, ...options: OptionsArg<typeof params>) => Spectrum> =
  defineOp({
    name: 'mulSpectrums',
    help: 'Multiplies two spectra as complex numbers.',
    depths: ['f32'],
    channels: [2],
    args: {
      a: { type: 'image' },
      b: {
        type: 'image',
        same: ['size', 'depth', 'channels'],
        help: 'The spectrum to multiply a by, as dft returns it.',
      },
    },
    params,
    example: (image) => [image, image, { conjugate: true }],
    build: ({ a, b, conjugate }) =>
      mapColor(a, {
        name: 'mulSpectrums',
        inputs: { a: { image: a }, b: { image: b } },
        wgsl,
        constants: { CONJUGATE: conjugate },
      }),
  });
