import { filterBorder } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { aperture, blockSize, cornerResponse, type CornerOp, harrisK } from './corner-response.ts';

const params = {
  blockSize,
  ksize: aperture,
  k: harrisK,
  border: filterBorder,
} as const;

export const cornerHarris: Op<CornerOp<typeof params>> = defineOp({
  name: 'cornerHarris',
  help: 'Gives each pixel its Harris score, which is positive at corners and negative along edges.',
  depths: ['u8', 'f32'],
  channels: [1],
  params,
  example: (image) => [image, { blockSize: 2, ksize: 3, k: 0.04 }],
  build: ({ image, ...options }) => cornerResponse(image, 'cornerHarris', options),
});
