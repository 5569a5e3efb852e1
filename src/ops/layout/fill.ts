import fillF64 from '../../../shaders/layout/fill-f64.wgsl';
import fillWords from '../../../shaders/layout/fill.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import {
  COLOR_SPACES,
  ALL_CHANNELS,
  ALL_DEPTHS,
  DEPTH_INFO,
  saturate,
  type Channels,
  type Depth,
} from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { f32, i32, type Uniform } from '../../core/step.ts';
import type { Context } from '../../core/context.ts';

const params = {
  width: { type: 'i32', min: 1, help: 'The width of the result, in pixels.' },
  height: { type: 'i32', min: 1, help: 'The height of the result, in pixels.' },
  slices: { type: 'i32', min: 1, default: 1, help: 'The number of planes. More than 1 makes a volume.' },
  channels: { type: 'enum', values: ALL_CHANNELS, default: 1, help: 'The number of channels.' },
  depth: { type: 'enum', values: ALL_DEPTHS, default: 'u8', help: 'The type of number in each channel.' },
  value: {
    type: 'perChannel',
    default: 0,
    // Checked once the channels are known.
    parse: (value: number | ArrayLike<number>): unknown => value,
    help: 'The value of every pixel, in stored units. On a picture, a single number sets alpha too, and [r, g, b] is opaque.',
  },
  alpha: {
    type: 'bool',
    default: false,
    help: 'Treats the fourth channel as opacity (not premultiplied), which makes the result a picture.',
  },
  colorSpace: {
    type: 'enum',
    values: COLOR_SPACES,
    default: 'srgb',
    help: 'The colour space that the value is in.',
  },
} as const;

type Fill = <D extends Depth = 'u8', C extends Channels = 1>(
  context: Context,
  options: Omit<Options<typeof params>, 'depth' | 'channels'> & { readonly depth?: D; readonly channels?: C },
) => GpuImage<NoInfer<D>, NoInfer<C>>;

function uniformOf(pixel: number[], depth: Depth): Uniform {
  if (depth === 'f64') return i32(...new Int32Array(new Float64Array(pixel).buffer));
  return depth === 'f32' ? f32(...pixel) : i32(...pixel);
}

export const fill: Op<Fill> = defineOp({
  name: 'fill',
  help: 'Makes an image whose pixels all have the same value. It takes no memory until it is kept.',
  depths: ALL_DEPTHS,
  volumes: true,
  args: { context: { type: 'context', help: 'The context that the image belongs to.' } },
  params,
  example: ({ context, width, height, slices, channels, depth, alpha, colorSpace }) => [
    context,
    { width, height, slices, channels, depth, alpha, colorSpace, value: 100 },
  ],
  build({ value, ...shape }) {
    const { depth, channels, alpha } = shape;
    if (alpha && channels !== 4) throw mustBe('channels', '4 with alpha', channels);
    const given = checkParam({ type: 'perChannel' }, value, 'value', shape as GpuImage) as number[];
    const pixel = given.map((each, channel) => (channel < channels ? saturate(each, depth) : 0));
    const wgsl = depth === 'f64' ? fillF64 : fillWords;
    return recipe(
      shape,
      { kind: 'map', name: 'fill', inputs: {}, wgsl, uniforms: { value: uniformOf(pixel, depth) } },
      { opaque: pixel[3] === DEPTH_INFO[depth].white },
    );
  },
});
