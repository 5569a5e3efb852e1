import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { keep } from '../../run/keep.ts';
import { withPinned } from '../../run/pinned.ts';
import { endingInOne, invertPerspective, type PerspectiveMatrix } from '../geometry/perspective-matrix.ts';
import { resize } from '../geometry/resize.ts';
import { fitFeatures, fitPixels, resized, type Fit, type Shots } from './fit.ts';
import { tonesOf } from './tones.ts';

/** Features are found at this size, where noise has averaged out and detail is left. */
const SMALL_SIDE = 1024;

function shrunk(shot: GpuImage): GpuImage {
  return resize(shot, { width: SMALL_SIDE, height: SMALL_SIDE, fit: 'inside', interpolation: 'area' });
}

/** Features give a rough fit, small copies a close one, and the shots themselves the last fraction of a pixel. */
async function fitOf(full: Shots): Promise<Fit | undefined> {
  const small = keep([shrunk(full[0]), shrunk(full[1])]);
  try {
    const rough = await fitFeatures(small);
    const close = rough && (await fitPixels(small, rough));
    if (!close || full.every(({ width, height }) => Math.max(width, height) <= SMALL_SIDE)) return close;
    const enlarged = resized(close, small, full);
    // Soft, noisy shots may have nothing to add at full size.
    return (await fitPixels(full, enlarged)) ?? enlarged;
  } finally {
    for (const shot of small) shot.dispose();
  }
}

type Photo = GpuImage<'u8' | 'u16' | 'f32', 1 | 3 | 4>;

// Only brightness is compared, through a tone curve, so the colour spaces may differ.
const photo = { type: 'image', depths: ['u8', 'u16', 'f32'], channels: [1, 3, 4], converted: true } as const;

export const align: Op<(image: Photo, reference: Photo) => Promise<PerspectiveMatrix | undefined>> = defineOp(
  {
    name: 'align',
    help: 'Finds the warpPerspective matrix that lines the image up with another shot of the same scene, even if their exposures differ.',
    args: {
      image: photo,
      reference: { ...photo, help: 'The shot to line the image up with. It may differ in size and format.' },
    },
    depths: photo.depths,
    channels: photo.channels,
    example: (image) => [image, image],
    resolves: true,
    build: ({ image, reference }) =>
      withPinned([reference, image], async ([fixed, moving]) => {
        const fit = await fitOf([tonesOf(fixed), tonesOf(moving)]);
        return fit && endingInOne(invertPerspective(fit.matrix));
      }),
  },
);
