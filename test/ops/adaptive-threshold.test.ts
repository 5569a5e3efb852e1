import { adaptiveThreshold } from 'wgcv';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

sweep(adaptiveThreshold, {
  cases: [
    { blockSize: 15, c: 2.5 },
    { blockSize: 51, c: -3.5, type: 'binary-inv', maxval: 99.6 },
    { blockSize: 11, c: 2, method: 'gaussian' },
  ],
  reference: (input, { maxval = 255, method, type, blockSize, c }) =>
    opencv([input], (dst, src) =>
      cv.adaptiveThreshold(
        src,
        dst,
        maxval,
        method ? cv.ADAPTIVE_THRESH_GAUSSIAN_C : cv.ADAPTIVE_THRESH_MEAN_C,
        type ? cv.THRESH_BINARY_INV : cv.THRESH_BINARY,
        blockSize,
        c,
      ),
    ),
  tolerance: (_, { method }) => (method ? { flips: 0.001 } : {}),
});
