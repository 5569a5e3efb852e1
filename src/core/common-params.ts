import { BORDERS } from './border.ts';
import { MAX_KERNEL_SIZE } from './limits.ts';

/** Parameters that many ops share. */

export const filterBorder = {
  type: 'enum',
  values: BORDERS,
  default: 'reflect101',
  help: 'How to fill in pixels beyond the image’s edge.',
} as const;

export const borderValue = {
  type: 'perChannel',
  default: 0,
  help: 'The colour beyond the edge when border is constant, in stored units. On a picture, 0 is transparent.',
} as const;

export const ksize = {
  type: 'size',
  min: 1,
  limit: MAX_KERNEL_SIZE,
  slider: [1, 51],
  help: 'The size of the window around each pixel, in pixels: a number, or [width, height].',
} as const;

export const mask = {
  type: 'mask',
  optional: true,
  help: 'Only pixels where the mask is nonzero count.',
} as const;
