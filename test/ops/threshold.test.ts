import { expect, it } from 'vitest';
import { read, threshold } from 'wgcv';
import { failure, generate, infoOf, picture, upload } from '../support/host.ts';
import { cvDepth, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const TYPES = ['binary', 'binary-inv', 'trunc', 'tozero', 'tozero-inv'];

/** OpenCV has no i8 or i32 threshold, so those go through doubles. */
function reference(input, { thresh, maxval = infoOf(input.depth).white, type = 'binary' }) {
  const widen = input.depth === 'i8' || input.depth === 'i32';
  return opencv([input], (dst, src) => {
    if (widen) src.convertTo(src, cv.CV_64F);
    cv.threshold(src, dst, widen ? Math.floor(thresh) : thresh, maxval, TYPES.indexOf(type));
    dst.convertTo(dst, cvDepth(input.depth));
  });
}

sweep(threshold, { channels: [3, 4], cases: [{ thresh: 99.7 }], reference });
sweep(threshold, {
  title: 'of each type',
  depths: ['u8', 'i32', 'f32'],
  channels: [1],
  cases: TYPES.flatMap((type) => [
    { type, thresh: 100.6, maxval: 200.5 },
    { type, thresh: -0.5, maxval: 999 },
  ]),
  sizes: [[67, 9]],
  reference,
});

it.each(['u8', 'i32'])('never wraps a level outside the range of %s', async (depth) => {
  const { min, max } = infoOf(depth);
  const ends = upload(
    generate({ width: 1, height: 1, slices: 2, channels: 1, depth }, (_, y) => [min, max][y]),
  );
  const at = async (thresh) => [...(await read(threshold(ends, { thresh, maxval: 7 })))];
  const results = await Promise.all([-1e12, min - 0.5, min, max, 1e12].map(at));
  expect(results.map(String)).toEqual(['7,7', '7,7', '0,7', '0,0', '0,0']);
});

it('carries a picture’s alpha', async () => {
  const image = upload(picture([[[10, 100, 101, 40]]]));
  expect([...(await read(threshold(image, { thresh: 100 })))]).toEqual([0, 0, 255, 40]);
  expect(() => threshold(image, { thresh: NaN })).toThrow(failure('argument', /^threshold: thresh/));
});

it.each([-32768, -32768.5, -40000])('truncates i16 at %d as OpenCV does', async (thresh) => {
  const input = generate({ width: 3, height: 1, channels: 1, depth: 'i16' }, (x) => [-32768, 5, 32767][x]);
  const options = { thresh, type: 'trunc' } as const;
  expect(await read(threshold(upload(input), options))).toEqual(reference(input, options).data);
});
