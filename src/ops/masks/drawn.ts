import { checkParam } from '../../core/check.ts';
import type { Op, OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Params } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import type { Point } from '../../core/rect.ts';
import type { Code } from '../../core/step.ts';

export type Mask = GpuImage<'u8', 1>;
export type DrawnMaskOp<P extends Params> = Op<(like: GpuImage, ...options: OptionsArg<P>) => Mask>;

export const LIKE = {
  like: { type: 'image', help: 'The image whose size and context the mask takes. Its pixels are not read.' },
} as const;
/** Further out, an f32 could not place an edge within a pixel. */
export const POINT = { type: 'point', min: -1e7, max: 1e7 } as const;

export function parsePoints(points: readonly Point[], name: string): Point[] {
  if (!Array.isArray(points)) throw mustBe(name, 'an array of points, { x, y }', points);
  return Array.from(points, (point, index) => checkParam(POINT, point, `${name}[${index}]`) as Point);
}

/** A mask whose shader includes shaders/masks/coverage.wgsl. */
export function drawn(name: string, like: GpuImage, code: Code): GpuImage {
  return recipe(like, { kind: 'map', name, inputs: {}, ...code }, { depth: 'u8', channels: 1 });
}
