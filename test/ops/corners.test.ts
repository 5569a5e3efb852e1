import { expect, it } from 'vitest';
import { cornerHarris, cornerMinEigenVal, explain } from 'wgcv';
import { failure, noise, upload } from '../support/host.ts';
import { filtered } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const harris = (input, { blockSize, ksize = 3, k = 0.04, border }) =>
  filtered(input, border, blockSize + 3, (dst, src, mode) =>
    cv.cornerHarris(src, dst, blockSize, ksize, k, mode),
  );
const minEigenVal = (input, { blockSize, ksize = 3, border }) =>
  filtered(input, border, blockSize + 3, (dst, src, mode) =>
    cv.cornerMinEigenVal(src, dst, blockSize, ksize, mode),
  );
const tolerance = { ofPeak: 1e-5 };

sweep(cornerHarris, {
  cases: [
    { blockSize: 2 },
    { blockSize: 3, ksize: -1, k: 0.06 },
    { blockSize: 1, ksize: 1, border: 'reflect' },
    { blockSize: 4, ksize: 5, border: 'replicate' },
  ],
  reference: harris,
  tolerance,
});

sweep(cornerMinEigenVal, {
  cases: [
    { blockSize: 3, border: 'reflect101' },
    { blockSize: 7, ksize: 7, border: 'constant' },
  ],
  sizes: [
    [67, 35],
    [3, 5],
  ],
  reference: minEigenVal,
  tolerance,
});

it('takes one pass for small blocks', () => {
  const image = upload(noise({ width: 9, height: 9, channels: 1, depth: 'u8' }));
  expect(explain(cornerHarris(image))).toHaveLength(1);
});

it('sends colour to cvtColor', () => {
  const image = upload(noise({ width: 9, height: 9, channels: 4, depth: 'u8', alpha: true }));
  expect(() => cornerHarris(image)).toThrow(failure('unsupported', /^cornerHarris: .*cvtColor/));
});
