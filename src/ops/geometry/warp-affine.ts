import wgsl from '../../../shaders/geometry/warp-affine.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import type { Rect } from '../../core/rect.ts';
import { f32 } from '../../core/step.ts';
import { getRotationMatrix2D, invertAffine, parseAffine } from './affine-matrix.ts';
import { samplingParams, warp, WARP_DEPTHS, type Span } from './warp.ts';

/** One coordinate of the source position: across × x + down × y + origin. */
type Axis = readonly [across: number, down: number, origin: number];

function spanOf([across, down, origin]: Axis, { x, y, width, height }: Rect): Span {
  const [halfWidth, halfHeight] = [(width - 1) / 2, (height - 1) / 2];
  const centre = across * (x + halfWidth) + down * (y + halfHeight) + origin;
  // The shader rounds a few times, each by at most 2^-24 of its largest term.
  const rounding =
    (Math.abs(across * (x + width)) + Math.abs(down * (y + height)) + Math.abs(origin)) * 2 ** -21;
  const reach = Math.abs(across) * halfWidth + Math.abs(down) * halfHeight + rounding;
  return [centre - reach, centre + reach];
}

const params = {
  matrix: {
    type: 'custom',
    parse: parseAffine,
    help: 'Maps the image to the result: two rows of three numbers, or a DOMMatrix.',
  },
  width: {
    type: 'u32',
    min: 1,
    optional: true,
    slider: [1, 4096],
    help: 'Of the result. The image’s by default.',
  },
  height: {
    type: 'u32',
    min: 1,
    optional: true,
    slider: [1, 4096],
    help: 'Of the result. The image’s by default.',
  },
  inverse: { type: 'bool', default: false, help: 'The matrix maps the result to the image instead.' },
  interpolation: samplingParams.interpolation,
  border: samplingParams.border,
  borderValue: samplingParams.borderValue,
} as const;

export const warpAffine: Op<Filter<typeof params, (typeof WARP_DEPTHS)[number]>> = defineOp({
  name: 'warpAffine',
  help: 'Turns, scales, shears or moves an image by a matrix.',
  depths: WARP_DEPTHS,
  params,
  example: (image) => [
    image,
    { matrix: getRotationMatrix2D({ center: { x: image.width / 2, y: image.height / 2 }, angle: 15 }) },
  ],
  build({ image, matrix, inverse, width = image.width, height = image.height, ...sampling }) {
    const [a, b, x, c, d, y] = inverse ? matrix : invertAffine(matrix);
    const uniforms = { slopes: f32(a, c, b, d), origin: f32(x, y) };
    const spans = (tile: Rect): [Span, Span] => [spanOf([a, b, x], tile), spanOf([c, d, y], tile)];
    return warp(image, { name: 'warpAffine', wgsl, uniforms, width, height, spans }, sampling);
  },
});
