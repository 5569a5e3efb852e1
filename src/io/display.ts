import auto from '../../shaders/io/display-auto.wgsl';
import fixed from '../../shaders/io/display-fixed.wgsl';
import { checkParam } from '../core/check.ts';
import { mustBe } from '../core/errors.ts';
import { ARITHMETIC_DEPTHS, DEPTH_INFO, saturate } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { recipe } from '../core/recipe.ts';
import { f32, i32, type MapStep } from '../core/step.ts';
import { extentBy } from '../ops/statistics/extent.ts';

export interface DisplayOptions {
  /**
   * The values that show as black and white, or `'auto'` for the least and greatest.
   * By default 0 to white for u8 and for pictures, else `'auto'`.
   */
  readonly range?: readonly [black: number, white: number] | 'auto';
}

export const DISPLAY_PARAMS = {
  range: { type: 'numbers', length: 2, values: ['auto'], optional: true },
} as const;

export function checkDisplayable(image: GpuImage): void {
  checkParam({ type: 'image', depths: ARITHMETIC_DEPTHS }, image, 'image');
}

/**
 * The image as an RGBA8 picture, or itself if it is one already. `backdrop` is a colour from 0 to 255 and
 * an alpha of 0 or 1 to lay it over: an opaque one flattens it, and all zeros premultiply it.
 */
export function display(
  image: GpuImage,
  range: readonly number[] | 'auto' | undefined,
  backdrop?: readonly number[],
): GpuImage {
  const { depth, alpha, opaque } = image;
  range ??= depth === 'u8' || alpha ? [0, DEPTH_INFO[depth].white] : 'auto';
  const translucent = alpha && !opaque;
  const blend = translucent && !!backdrop;
  const uniforms = { backdrop: f32(...(backdrop ?? [0, 0, 0, 0])) };
  let code: Pick<MapStep, 'wgsl' | 'inputs' | 'uniforms'>;
  if (range === 'auto') {
    const bounds = { image: extentBy(image, true), region: 'all' } as const;
    code = { wgsl: auto, inputs: { src: { image }, extent: bounds }, uniforms };
  } else {
    const [black, white] = range;
    if (black === white) throw mustBe('range', 'two different numbers', range);
    if (depth === 'u8' && alpha && !blend && black === 0 && white === 255) return image;
    const origin = saturate(black, depth);
    const scaling = {
      origin: (depth === 'f32' ? f32 : i32)(origin),
      rest: f32(black - origin),
      gain: f32(1 / (white - black)),
    };
    code = { wgsl: fixed, inputs: { src: { image } }, uniforms: { ...uniforms, ...scaling } };
  }
  return recipe(
    image,
    { kind: 'map', name: 'display', constants: { BLEND: blend }, ...code },
    { depth: 'u8', channels: 4, alpha: true, opaque: !translucent },
  );
}
