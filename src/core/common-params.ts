import { BORDERS } from './border.ts';
import { MAX_KERNEL_SIZE } from './limits.ts';

/** Parameters that many ops share. */

export const filterBorder = {
  type: 'enum',
  values: BORDERS,
  default: 'reflect101',
  help: 'How pixels outside the image are made up.',
} as const;

export const borderValue = {
  type: 'perChannel',
  default: 0,
  help: 'The value of a constant border. Zero is transparent on a picture.',
} as const;

export const ksize = {
  type: 'size',
  min: 1,
  limit: MAX_KERNEL_SIZE,
  slider: [1, 51],
  help: 'The window: a number, or [width, height].',
} as const;

export const mask = {
  type: 'mask',
  optional: true,
  help: 'Only pixels where the mask is nonzero count.',
} as const;
