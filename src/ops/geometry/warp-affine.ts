import wgsl from '../../../shaders/geometry/warp-affine.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Rect } from '../../core/rect.ts';
import { f32 } from '../../core/step.ts';
import { getRotationMatrix2D, invertAffine, parseAffine, type AffineMatrix } from './affine-matrix.ts';
import {
  matrixWarpParams,
  roundingOf,
  warp,
  WARP_DEPTHS,
  type Axis,
  type Sampling,
  type Span,
} from './warp.ts';

function spanOf(axis: Axis, tile: Rect): Span {
  const [across, down, origin] = axis;
  const { x, y, width, height } = tile;
  const [halfWidth, halfHeight] = [(width - 1) / 2, (height - 1) / 2];
  const centre = across * (x + halfWidth) + down * (y + halfHeight) + origin;
  const reach = Math.abs(across) * halfWidth + Math.abs(down) * halfHeight + roundingOf(axis, tile);
  return [centre - reach, centre + reach];
}

/** `matrix` maps the result to the image. */
export function sampleAffine(
  name: string,
  image: GpuImage,
  matrix: AffineMatrix,
  { width, height }: Pick<Rect, 'width' | 'height'>,
  sampling: Sampling,
): GpuImage {
  const [a, b, x, c, d, y] = matrix;
  const uniforms = { across: f32(a, c, 0, 0), down: f32(b, d, 0, 0), origin: f32(x, y, 1, 0) };
  const spans = (tile: Rect): [Span, Span] => [spanOf([a, b, x], tile), spanOf([c, d, y], tile)];
  return warp(image, { name, wgsl, uniforms, width, height, spans }, sampling);
}

const params = {
  matrix: {
    type: 'custom',
    parse: parseAffine,
    help: 'The matrix that maps positions in the image to the result: six numbers (two rows of three), or a DOMMatrix.',
  },
  width: matrixWarpParams.width,
  height: matrixWarpParams.height,
  inverse: matrixWarpParams.inverse,
  interpolation: matrixWarpParams.interpolation,
  border: matrixWarpParams.border,
  borderValue: matrixWarpParams.borderValue,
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
  build(values) {
    const { image, matrix, inverse, width = image.width, height = image.height } = values;
    return sampleAffine(
      'warpAffine',
      image,
      inverse ? matrix : invertAffine(matrix),
      { width, height },
      values,
    );
  },
});
