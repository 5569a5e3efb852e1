import wgsl from '../../../shaders/geometry/warp-perspective.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import type { Rect } from '../../core/rect.ts';
import { f32 } from '../../core/step.ts';
import { invertPerspective, normalized, parsePerspective } from './perspective-matrix.ts';
import { perspectiveSpans } from './warp-perspective-spans.ts';
import { matrixWarpParams, warp, WARP_DEPTHS, type Span } from './warp.ts';

/** No window reaches the image from further outside than this. */
const REACH = 2;

const params = {
  matrix: {
    type: 'custom',
    parse: parsePerspective,
    help: 'The matrix that maps positions in the image to the result: nine numbers (three rows of three), or a DOMMatrix.',
  },
  width: matrixWarpParams.width,
  height: matrixWarpParams.height,
  inverse: matrixWarpParams.inverse,
  interpolation: matrixWarpParams.interpolation,
  border: matrixWarpParams.border,
  borderValue: matrixWarpParams.borderValue,
} as const;

const near = (size: number): Span => [-REACH, size - 1 + REACH];

export const warpPerspective: Op<Filter<typeof params, (typeof WARP_DEPTHS)[number]>> = defineOp({
  name: 'warpPerspective',
  help: 'Shows an image from another viewpoint, or straightens one that was taken at a slant.',
  depths: WARP_DEPTHS,
  params,
  example: (image) => [
    image,
    { matrix: [1.1, 0.1, 0, 0.02, 1.15, 0, 0.05 / image.width, 0.15 / image.height, 1] },
  ],
  build(values) {
    const { image, matrix, inverse, width = image.width, height = image.height } = values;
    const [a, b, c, d, e, f, g, h, i] = inverse ? matrix : normalized(invertPerspective(matrix));
    const uniforms = { across: f32(a, d, g, 0), down: f32(b, e, h, 0), origin: f32(c, f, i, 1) };
    const visible =
      values.border === 'constant' ? ([near(image.width), near(image.height)] as const) : undefined;
    const spans = (tile: Rect): [Span, Span] =>
      perspectiveSpans(
        [
          [a, b, c],
          [d, e, f],
          [g, h, i],
        ],
        tile,
        visible,
      );
    return warp(image, { name: 'warpPerspective', wgsl, uniforms, width, height, spans }, values);
  },
});
