import wgsl from '../../../shaders/geometry/warp-affine.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import type { Rect } from '../../core/rect.ts';
import { f32 } from '../../core/step.ts';
import { getRotationMatrix2D, invertAffine, parseAffine } from './affine-matrix.ts';
import { samplingParams, warp, WARP_DEPTHS, type Span } from './warp.ts';

/** One coordinate of the source position: across × x + down × y + origin. */
type Axis = readonly [across: number, down: number, origin: number];

/** Splits the row term so that f32 holds its coarse part exactly in each of `height` rows. */
function splitRowTerm([, down, origin]: Axis, height: number): { down: number[]; origin: number[] } {
  const unit = 2 ** (Math.ceil(Math.log2(Math.abs(down) * height + Math.abs(origin) + 1)) - 23);
  const split = (value: number): number[] => {
    const coarse = Math.round(value / unit) * unit;
    return [coarse, value - coarse];
  };
  return { down: split(down), origin: split(origin) };
}

function spanOf([across, down, origin]: Axis, { x, y, width, height }: Rect, rows: number): Span {
  const [halfWidth, halfHeight] = [(width - 1) / 2, (height - 1) / 2];
  const centre = across * (x + halfWidth) + down * (y + halfHeight) + origin;
  // The shader rounds a few times, each by at most 2^-24 of its largest term.
  const rounding = (Math.abs(across * (x + width)) + Math.abs(down) * rows + Math.abs(origin) + 1) * 2 ** -21;
  const reach = Math.abs(across) * halfWidth + Math.abs(down) * halfHeight + rounding;
  return [centre - reach, centre + reach];
}

const params = {
  matrix: {
    type: 'custom',
    parse: parseAffine,
    help: 'Maps the image to the result: two rows of three numbers, or a DOMMatrix.',
  },
  width: { type: 'u32', min: 1, optional: true, slider: [1, 4096], help: 'Of the result. The image’s by default.' },
  height: { type: 'u32', min: 1, optional: true, slider: [1, 4096], help: 'Of the result. The image’s by default.' },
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
    const toSource = inverse ? matrix : invertAffine(matrix);
    const axisX: Axis = [toSource[0], toSource[1], toSource[2]];
    const axisY: Axis = [toSource[3], toSource[4], toSource[5]];
    const [x, y] = [splitRowTerm(axisX, height), splitRowTerm(axisY, height)];
    const uniforms = {
      across: f32(axisX[0], axisY[0]),
      down: f32(x.down[0], y.down[0], x.down[1], y.down[1]),
      origin: f32(x.origin[0], y.origin[0], x.origin[1], y.origin[1]),
    };
    const spans = (tile: Rect): [Span, Span] => [spanOf(axisX, tile, height), spanOf(axisY, tile, height)];
    return warp(image, { name: 'warpAffine', wgsl, uniforms, width, height, spans }, sampling);
  },
});
