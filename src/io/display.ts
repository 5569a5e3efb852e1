import auto from '../../shaders/io/display-auto.wgsl';
import fixed from '../../shaders/io/display-fixed.wgsl';
import { checkParam } from '../core/check.ts';
import { mustBe } from '../core/errors.ts';
import { ARITHMETIC_DEPTHS, DEPTH_INFO, saturate, type ColorSpace } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { recipe } from '../core/recipe.ts';
import { f32, i32, type MapStep } from '../core/step.ts';
import { convertColor } from '../files/convert-color.ts';
import { extentBy } from '../ops/statistics/extent.ts';

export interface DisplayOptions {
  /**
   * The values that show as black and white, or `'auto'` for the least and greatest.
   * By default 0 to white for u8, u16, f32 and pictures, else `'auto'`.
   */
  readonly range?: readonly [black: number, white: number] | 'auto';
}

export const DISPLAY_PARAMS = {
  range: { type: 'numbers', length: 2, values: ['auto'], optional: true },
} as const;

/** The depths that photos come in. The others hold derivatives, sums and labels. */
const HAS_BLACK_AND_WHITE = ['u8', 'u16', 'f32'];

export function checkDisplayable(image: GpuImage): void {
  checkParam({ type: 'image', depths: ARITHMETIC_DEPTHS }, image, 'image');
}

/**
 * The image as an RGBA8 picture in `colorSpace`, or itself if it is one already. `backdrop` is a colour from 0 to 255 and
 * an alpha of 0 or 1 to lay it over: an opaque one flattens it, and all zeros premultiply it.
 */
export function display(
  image: GpuImage,
  range: readonly number[] | 'auto' | undefined,
  backdrop?: readonly number[],
  colorSpace: ColorSpace = image.colorSpace,
): GpuImage {
  if (colorSpace !== image.colorSpace) {
    return display(convertColor(display(image, range), colorSpace), undefined, backdrop);
  }
  const { depth, alpha, opaque } = image;
  range ??= HAS_BLACK_AND_WHITE.includes(depth) || alpha ? [0, DEPTH_INFO[depth].white] : 'auto';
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
