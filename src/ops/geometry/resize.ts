import { oneOf } from '../../core/check.ts';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mustBe, WgcvError } from '../../core/errors.ts';
import { ALL_DEPTHS, roundHalfEven } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { checkSize } from '../../core/limits.ts';
import type { Values } from '../../core/params.ts';
import { shapeOf, view } from '../../core/recipe.ts';
import { copyMakeBorder } from '../layout/copy-make-border.ts';
import type { Axis } from './resize-filters.ts';
import { pickNearest, resample } from './resize-passes.ts';
import { interpolates, WARP_DEPTHS } from './warp.ts';

const params = {
  width: {
    type: 'i32',
    min: 1,
    optional: true,
    slider: [1, 4096],
    help: 'The new width, in pixels. If you give no height, the aspect ratio is kept.',
  },
  height: {
    type: 'i32',
    min: 1,
    optional: true,
    slider: [1, 4096],
    help: 'The new height, in pixels. If you give no width, the aspect ratio is kept.',
  },
  scale: {
    type: 'pair',
    above: 0,
    optional: true,
    slider: [0.05, 2],
    help: 'The factor to scale by, instead of a width or height. 0.5 halves each side.',
  },
  fit: {
    type: 'enum',
    values: ['inside', 'cover', 'contain'],
    optional: true,
    help: 'Keeps the aspect ratio: inside shrinks to fit and never enlarges, cover crops to the size, and contain pads to it.',
  },
  background: {
    type: 'perChannel',
    default: 0,
    help: 'The colour of the padding when fit is contain, in stored units. On a picture, 0 is transparent.',
  },
  interpolation: {
    type: 'enum',
    values: ['lanczos3', 'nearest', 'nearest-exact', 'linear', 'cubic', 'area', 'lanczos4'],
    default: 'lanczos3',
    help: 'How pixels are resampled. The default is antialiased, as in Pillow, and the rest follow OpenCV. Only the two nearest modes take i8, i32 and f64.',
  },
  linearLight: {
    type: 'bool',
    default: false,
    help: 'Averages in linear light instead of sRGB values, so that fine bright detail does not darken.',
  },
} as const;

function toSize(from: number, size: number): Axis {
  const to = Math.max(1, Math.round(size));
  return { from, to, scale: to / from };
}

function byScale(from: number, scale: number): Axis {
  const to = roundHalfEven(from * scale);
  return to > 0 ? { from, to, scale } : toSize(from, 1);
}

function axesOf(image: GpuImage, { width, height, scale, fit }: Values<typeof params>): [Axis, Axis] {
  if (scale) {
    const other = width ? 'width' : height ? 'height' : fit && 'fit';
    if (other) throw new WgcvError('argument', `scale conflicts with ${other}: give a scale or a size`);
    return [byScale(image.width, scale[0]), byScale(image.height, scale[1])];
  }
  if (!width && !height) throw new WgcvError('argument', 'give width, height or scale');
  if (fit && fit !== 'inside' && !(width && height))
    throw new WgcvError('argument', `fit '${fit}' needs width and height`);
  if (width && height && !fit) return [toSize(image.width, width), toSize(image.height, height)];
  const factors = [(width ?? Infinity) / image.width, (height ?? Infinity) / image.height];
  const factor =
    fit === 'cover' ? Math.max(...factors) : Math.min(...factors, fit === 'inside' ? 1 : Infinity);
  return [toSize(image.width, image.width * factor), toSize(image.height, image.height * factor)];
}

function scaledAsAsked(values: Values<typeof params> & { image: GpuImage }): GpuImage {
  const { image, interpolation, linearLight } = values;
  const [x, y] = axesOf(image, values);
  checkSize(shapeOf(image, { width: x.to, height: y.to }));
  if (x.to === x.from && y.to === y.from) return view(image);
  if (interpolation === 'nearest' || interpolation === 'nearest-exact')
    return pickNearest(image, x, y, interpolation);
  return resample(image, x, y, interpolation, linearLight);
}

export const resize: Op<Filter<typeof params>> = defineOp({
  name: 'resize',
  help: 'Changes the size. Give width, height or both, or a scale.',
  depths: ALL_DEPTHS,
  params,
  example: (image) => [
    image,
    interpolates(image) ? { scale: 0.37 } : { scale: 0.37, interpolation: 'nearest' },
  ],
  build(values) {
    const { image, interpolation, fit, background } = values;
    if (!interpolation.startsWith('nearest') && !interpolates(image)) {
      const wanted = `${oneOf(WARP_DEPTHS)} for ${interpolation} (interpolation 'nearest' takes any)`;
      throw mustBe('the depth', wanted, image.depth, 'unsupported');
    }
    const scaled = scaledAsAsked(values);
    if (!fit || fit === 'inside') return scaled;
    const [across, down] = [values.width! - scaled.width, values.height! - scaled.height];
    if (fit === 'cover')
      return view(scaled, { width: values.width, height: values.height }, -across >> 1, -down >> 1);
    const [left, top] = [across >> 1, down >> 1];
    return copyMakeBorder(scaled, {
      left,
      top,
      right: across - left,
      bottom: down - top,
      borderValue: background.slice(0, image.channels),
    });
  },
});
