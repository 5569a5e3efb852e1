import masked from '../../../shaders/photo/composite-masked.wgsl';
import plain from '../../../shaders/photo/composite.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { f32, i32 } from '../../core/step.ts';
import { enumValue } from '../../wgsl/overrides.ts';
import { parseAffine } from '../geometry/affine-matrix.ts';
import { overlay, overlayParams } from '../layout/overlay.ts';
import { onPixelGrid } from './layer.ts';

const MODES = [
  'normal',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
  'hue',
  'saturation',
  'color',
  'luminosity',
] as const;

export type BlendMode = (typeof MODES)[number];

const params = {
  mode: {
    type: 'enum',
    values: MODES,
    default: 'normal',
    help: 'How the colours are blended, as in CSS’s mix-blend-mode.',
  },
  opacity: {
    type: 'f32',
    default: 1,
    min: 0,
    max: 1,
    help: 'The patch’s opacity, from 0 (invisible) to 1. It multiplies the patch’s own alpha.',
  },
  x: { type: 'f32', default: 0, slider: [-500, 500], help: overlayParams.x.help },
  y: { type: 'f32', default: 0, slider: [-500, 500], help: overlayParams.y.help },
  mask: overlayParams.mask,
  matrix: {
    type: 'custom',
    optional: true,
    parse: parseAffine,
    help: 'A matrix like warpAffine’s, which turns or scales the patch with antialiasing before x and y place it.',
  },
} as const;

type Composite = <D extends 'u8' | 'u16' | 'f32', C extends 3 | 4>(
  base: GpuImage<D, C>,
  over: GpuImage<'u8' | 'u16' | 'f32', 3 | 4>,
  ...options: OptionsArg<typeof params>
) => GpuImage<D, C>;

export const composite: Op<Composite> = defineOp({
  name: 'composite',
  help: 'Blends a patch onto the base, as CSS does. A mask sets how much of each pixel of the patch shows.',
  depths: ['u8', 'u16', 'f32'],
  channels: [3, 4],
  args: {
    base: { type: 'image', help: 'The image underneath, which gives the result its size and format.' },
    over: {
      type: 'image',
      depths: ['u8', 'u16', 'f32'],
      channels: [3, 4],
      converted: true,
      help: 'The patch to lay over the base.',
    },
  },
  params,
  example: (image) => [image, image, { mode: 'multiply', opacity: 0.8, x: image.width >> 2 }],
  build({ base, mode, opacity, matrix, ...layer }) {
    const { over, x, y, mask } = onPixelGrid(base, layer, matrix);
    const { inputs, origin, patches } = overlay(base, over, x, y, mask);
    const wgsl = mask ? masked : plain;
    // The mode is a uniform, so that an editor can preview each one under the pointer without compiling.
    const uniforms = { origin, opacity: f32(opacity), mode: i32(enumValue(wgsl, mode)) };
    return recipe(
      base,
      { kind: 'map', name: 'composite', inputs, patches, wgsl, uniforms, cost: 8 },
      { opaque: base.opaque },
    );
  },
});
