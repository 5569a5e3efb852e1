import byColor from '../../../shaders/masks/color.wgsl';
import byTone from '../../../shaders/masks/tone.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe, WgcvError } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Params } from '../../core/params.ts';
import { recipe, view } from '../../core/recipe.ts';
import { f32, type MapStep } from '../../core/step.ts';
import { min } from '../arithmetic/exact.ts';
import { fill } from '../layout/fill.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, spaceUniforms } from '../photo/retouch.ts';
import { regionGrow } from '../regions/region-grow.ts';
import type { Mask } from './drawn.ts';

type Selection<P extends Params> = Op<
  (image: GpuImage<'u8' | 'u16' | 'f32', 1 | 3 | 4>, ...options: OptionsArg<P>) => Mask
>;

const maskOf = (image: GpuImage, step: Omit<MapStep, 'kind'>): Mask =>
  recipe(image, { kind: 'map', ...step }, { depth: 'u8', channels: 1 }) as Mask;

const colorParams = {
  color: {
    type: 'perChannel',
    optional: true,
    slider: [0, 255],
    help: 'The colour to select, in stored units.',
  },
  seed: {
    type: 'point',
    min: 0,
    optional: true,
    help: 'The pixel to start from, as if clicked. Its colour is selected unless you give color.',
  },
  tolerance: {
    type: 'f32',
    default: 0.1,
    min: 0,
    max: 1,
    help: 'How far a colour may differ and still be fully selected. On this scale, black and white differ by 0.5.',
  },
  softness: {
    type: 'f32',
    default: 0.05,
    min: 0,
    max: 1,
    help: 'How far beyond the fully selected range the selection fades out. 0 gives a hard cut-off.',
  },
  contiguous: {
    type: 'bool',
    optional: true,
    help: 'Selects only the pixels that are connected to the seed. It is on by default when you give a seed.',
  },
} as const;

export const colorMask: Selection<typeof colorParams> = defineOp({
  name: 'colorMask',
  help: 'Makes a mask that selects the pixels close to a colour, like a magic wand. Give color, seed or both.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  params: colorParams,
  example: (image) => [image, { seed: { x: image.width >> 1, y: image.height >> 2 } }],
  build({ image, color, seed, tolerance, softness, contiguous = !!seed }) {
    if (!seed && (contiguous || !color))
      throw new WgcvError('argument', contiguous ? 'contiguous needs a seed' : 'give color or seed');
    const [x, y] = [Math.floor(seed?.x ?? 0), Math.floor(seed?.y ?? 0)];
    if (x >= image.width || y >= image.height) throw mustBe('seed', `inside ${image.toString()}`, [x, y]);
    const { context, channels } = image;
    const one = { width: 1, height: 1 };
    const sample = color
      ? fill(context, { ...one, channels, depth: 'f32', value: color.slice(0, channels) })
      : view(image, one, x, y);
    const alike = maskOf(image, {
      name: 'colorMask',
      wgsl: byColor,
      inputs: { src: { image }, sample: { image: sample, region: 'all' } },
      uniforms: { tolerance: f32(tolerance), softness: f32(softness) },
    });
    return contiguous
      ? min(alike, regionGrow(alike, { seeds: [{ x, y }], min: 1, max: 255, connectivity: 4 }))
      : alike;
  },
});

const toneParams = {
  from: { type: 'f32', default: 0, min: 0, max: 1, help: 'The darkest tone that is selected fully.' },
  to: {
    type: 'f32',
    default: 1,
    min: 0,
    max: 1,
    help: 'The lightest tone that is selected fully. 1 also selects everything brighter than white.',
  },
  softness: {
    type: 'f32',
    default: 0.1,
    min: 0,
    max: 1,
    help: 'How far beyond the fully selected range the selection fades out. 0 gives a hard cut-off.',
  },
} as const;

export const toneMask: Selection<typeof toneParams> = defineOp({
  name: 'toneMask',
  help: 'Makes a mask that selects a range of lightness, where black is 0 and white is 1.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  params: toneParams,
  example: (image) => [image, { from: 0.6 }],
  build({ image, from, to, softness }) {
    if (to < from) throw mustBe('to', `at least from, ${from}`, to);
    const uniforms = {
      ...spaceUniforms(image.colorSpace),
      low: f32(from),
      high: f32(to),
      softness: f32(softness),
    };
    return maskOf(image, { name: 'toneMask', wgsl: byTone, inputs: { src: { image } }, uniforms });
  },
});
