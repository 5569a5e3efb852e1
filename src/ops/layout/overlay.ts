import { checkParam } from '../../core/check.ts';
import { mustBe } from '../../core/errors.ts';
import { clamp } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { shift, type Rect } from '../../core/rect.ts';
import { i32, type MapStep, type Uniform } from '../../core/step.ts';
import { convertColor } from '../color/convert-color.ts';

/** What ops that lay a patch on a base share. */

export const overlayParams = {
  x: {
    type: 'i32',
    default: 0,
    slider: [-500, 500],
    help: 'Where the patch’s left edge goes, in pixels from the left of the base.',
  },
  y: {
    type: 'i32',
    default: 0,
    slider: [-500, 500],
    help: 'Where the patch’s top edge goes, in pixels from the top of the base.',
  },
  mask: {
    type: 'mask',
    optional: true,
    // Its size is checked against the patch, and not against the first image.
    parse: (mask: GpuImage, name: string): GpuImage => checkParam({ type: 'mask' }, mask, name) as GpuImage,
    help: 'A mask of the same size as the patch. Where it is 0, the base is unchanged.',
  },
} as const;

/** Masks and planes are only numbers, and stay as they are. */
function inSpaceOf({ colorSpace }: GpuImage, patch: GpuImage): GpuImage {
  if (patch.channels < 3 || patch.colorSpace === colorSpace) return patch;
  if (patch.depth === 'f64')
    throw mustBe("an f64 patch's colorSpace", `the base's, '${colorSpace}'`, patch.colorSpace);
  return convertColor(patch, colorSpace);
}

export function checkMask(patch: GpuImage, mask: GpuImage | undefined): void {
  if (mask && (mask.width !== patch.width || mask.height !== patch.height || mask.slices > 1))
    throw mustBe('mask', `the size of the patch, ${patch.width} × ${patch.height}`, mask);
}

/** The inputs `base`, `over` and perhaps `mask`, and the place of the last two in the first. */
export function overlay(
  base: GpuImage,
  patch: GpuImage,
  x: number,
  y: number,
  mask: GpuImage | undefined,
): { inputs: MapStep['inputs']; origin: Uniform; patches: MapStep['patches'] } {
  checkMask(patch, mask);
  // Further out changes nothing, and could overflow an i32.
  const left = clamp(x, -patch.width, base.width);
  const top = clamp(y, -patch.height, base.height);
  const region = (rect: Rect): Rect => shift(rect, -left, -top);
  const inputs = {
    base: { image: base },
    over: { image: inSpaceOf(base, patch), region },
    ...(mask && { mask: { image: mask, region } }),
  };
  const rect = { x: left, y: top, width: patch.width, height: patch.height };
  return { inputs, origin: i32(left, top), patches: { input: 'base', rect } };
}
