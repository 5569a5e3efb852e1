import wgsl from '../../../shaders/pixel/convert-to.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { ALL_DEPTHS, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32 } from '../../core/step.ts';
import { convertTo } from './convert-to.ts';

const params = {
  scale: { type: 'f32', default: 1, slider: [0, 4], help: 'The factor by which each value is multiplied.' },
  offset: { type: 'f32', default: 0, slider: [-255, 255], help: 'The number that is added after scaling.' },
} as const;

type ConvertScaleAbs = <C extends Channels>(
  image: GpuImage<Depth, C>,
  ...options: OptionsArg<typeof params>
) => GpuImage<'u8', C>;

function scaleAbs(image: GpuImage, scale: number, offset: number): GpuImage {
  const constants = { SCALED: true, ABSOLUTE: true };
  const uniforms = { scale: f32(scale), offset: f32(offset) };
  const step = { name: 'convertScaleAbs', inputs: { src: { image } }, wgsl, constants, uniforms };
  return mapColor(image, step, { depth: 'u8' });
}

export const convertScaleAbs: Op<ConvertScaleAbs> = defineOp({
  name: 'convertScaleAbs',
  help: 'Converts each value to u8 as |value × scale + offset|, rounded and clamped to 255.',
  depths: ALL_DEPTHS,
  volumes: true,
  params,
  example: (image) => [image, { scale: 2, offset: -128 }],
  build({ image, scale, offset }) {
    const fitsFloats = image.depth !== 'f64' && Number.isFinite(Math.fround(scale) + Math.fround(offset));
    if (fitsFloats) return scaleAbs(image, scale, offset);
    return scaleAbs(convertTo(image, { depth: 'f32', scale, offset }), 1, 0);
  },
});
