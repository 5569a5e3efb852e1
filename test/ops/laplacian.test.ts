import { expect, it } from 'vitest';
import { laplacian, read } from 'wgcv';
import { generate, upload } from '../support/host.ts';
import { cvDepth, filtered } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const depthOf = (input, { ksize = 1, scale }: any) =>
  input.depth === 'u8' && ksize <= 5 && !scale ? 'i16' : 'f32';

sweep(laplacian, {
  depths: ['u8', 'f32'],
  channels: [1],
  // On one pixel the result is the delta, and OpenCV's floats do not cancel.
  sizes: [
    [67, 35],
    [3, 5],
  ],
  cases: [
    {},
    { ksize: 3, scale: 0.5, delta: 128, border: 'replicate' },
    { ksize: 5, border: 'replicate' },
    { ksize: 7, scale: 0.25, delta: 3, border: 'wrap' },
  ],
  reference(input, options) {
    const { ksize = 1, scale = 1, delta = 0, border } = options;
    return filtered(input, border, ksize, (dst, src, mode) =>
      cv.Laplacian(src, dst, cvDepth(depthOf(input, options)), ksize, scale, delta, mode),
    );
  },
  tolerance: (input, options) => (depthOf(input, options) === 'f32' ? { ofPeak: 1e-5 } : {}),
});

it('gives exactly the delta on a flat image', async () => {
  const flat = generate({ width: 1, height: 1, channels: 1, depth: 'f32' }, () => 123.456);
  expect([...(await read(laplacian(upload(flat), { ksize: 7, delta: 3 })))]).toEqual([3]);
});

it('keeps a picture opaque', async () => {
  const white = generate({ width: 1, height: 1, channels: 4, depth: 'u8', alpha: true }, () => 255);
  expect([...(await read(laplacian(upload(white), { depth: 'u8' })))]).toEqual([0, 0, 0, 255]);
});
