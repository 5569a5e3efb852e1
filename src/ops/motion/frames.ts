import type { GpuImage } from '../../core/image.ts';

export type Grey = GpuImage<'u8', 1>;

/** The arguments of an op that compares two frames. */
export const TWO_FRAMES = {
  prev: { type: 'image', help: 'The earlier frame.' },
  next: { type: 'image', same: ['size', 'depth', 'channels'], help: 'The later frame.' },
} as const;
