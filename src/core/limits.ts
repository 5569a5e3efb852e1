import { WgcvError } from './errors.ts';
import type { Shape } from './format.ts';

export const MAX_SIDE: number = 2 ** 20;
export const MAX_PIXELS: number = 2 ** 30;
/** The widest and tallest window of a filter. */
export const MAX_KERNEL_SIZE = 4095;
/** The longest path of steps from a recipe back to an image that owns pixels. */
export const MAX_RECIPE_DEPTH = 100_000;

type Size = Pick<Shape, 'width' | 'height' | 'slices'>;

export function sizeText({ width, height, slices }: Size): string {
  return `${width} × ${height}${slices > 1 ? ` × ${slices}` : ''}`;
}

export function checkSize(shape: Size): void {
  const { width, height, slices } = shape;
  if (width <= MAX_SIDE && height <= MAX_SIDE && width * height * slices <= MAX_PIXELS) return;
  throw new WgcvError(
    'limit',
    `${sizeText(shape)} is too large: at most ${MAX_SIDE} pixels a side and ${MAX_PIXELS} in all`,
  );
}
