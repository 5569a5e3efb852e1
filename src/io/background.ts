import { checkParam } from '../core/check.ts';
import { convertPixel } from '../core/color.ts';
import { mustBe } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import { imageDataSpace } from './browser-traits.ts';
import { CANVAS_NOISE, onePixelCanvas } from './canvas-encoder.ts';
import { needGlobal } from './to-image-data.ts';

/** A CSS colour, or three numbers, as levels from 0 to 255 in the image's colour space. */
export function parseBackground(color: unknown, name: string, image: GpuImage): readonly number[] {
  if (typeof color !== 'string') {
    return checkParam({ type: 'numbers', length: 3, min: 0, max: 255 }, color, name) as number[];
  }
  needGlobal('OffscreenCanvas', `give ${name} as [r, g, b]`);
  const space = imageDataSpace(image.colorSpace);
  const paint = onePixelCanvas(space);
  // Text that is no colour leaves the style as it was.
  paint.fillStyle = 'transparent';
  paint.fillStyle = color;
  paint.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = paint.getImageData(0, 0, 1, 1).data;
  if (alpha < 255 - CANVAS_NOISE) throw mustBe(name, 'an opaque CSS colour, or [r, g, b]', color);
  return convertPixel([red, green, blue], space, image.colorSpace);
}
