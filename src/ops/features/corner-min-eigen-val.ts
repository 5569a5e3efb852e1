import { filterBorder } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { aperture, blockSize, cornerResponse, type CornerOp } from './corner-response.ts';

const params = {
  blockSize,
  ksize: aperture,
  border: filterBorder,
} as const;

export const cornerMinEigenVal: Op<CornerOp<typeof params>> = defineOp({
  name: 'cornerMinEigenVal',
  help: 'Gives each pixel a score that is high at corners: the smaller eigenvalue of the gradients’ covariance.',
  depths: ['u8', 'f32'],
  channels: [1],
  params,
  example: (image) => [image, { blockSize: 3, ksize: 3 }],
  build: ({ image, ...options }) => cornerResponse(image, 'cornerMinEigenVal', options),
});
