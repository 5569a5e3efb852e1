import { filterBorder } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { aperture, blockSize, cornerResponse, type CornerOp } from './corner-response.ts';

const params = {
  blockSize,
  ksize: aperture,
  k: { type: 'f32', default: 0.04, slider: [0, 0.25], help: 'The response is determinant − k × trace².' },
  border: filterBorder,
} as const;

export const cornerHarris: Op<CornerOp<typeof params>> = defineOp({
  name: 'cornerHarris',
  help: 'Harris’s response: positive at corners, negative along edges.',
  depths: ['u8', 'f32'],
  channels: [1],
  params,
  example: (image) => [image, { blockSize: 2, ksize: 3, k: 0.04 }],
  build: ({ image, ...options }) => cornerResponse(image, 'cornerHarris', options),
});
