import { expect, it } from 'vitest';
import { goodFeaturesToTrack } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { expectNothingHeld, testContext } from '../support/faults.ts';
import { generate, noise, upload, uploadFramed } from '../support/host.ts';
import { toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';

const grey = { width: 171, height: 120, channels: 1, depth: 'u8' };
const usual = { maxCorners: 60, qualityLevel: 0.01, minDistance: 5 };

/** opencv.js has the function only behind its detector class. */
function reference(host, options) {
  const {
    maxCorners,
    qualityLevel,
    minDistance,
    blockSize = 3,
    useHarrisDetector = false,
    k = 0.04,
  } = options;
  const detector = new cv.GFTTDetector(
    maxCorners,
    qualityLevel,
    minDistance,
    blockSize,
    useHarrisDetector,
    k,
  );
  const [src, mask] = [toMat(host), options.mask ? toMat(options.mask) : new cv.Mat()];
  const found = new cv.KeyPointVector();
  detector.detect(src, found, mask);
  const points = Array.from({ length: found.size() }, (_, index) => found.get(index).pt);
  for (const each of [detector, src, mask, found]) each.delete();
  return points;
}

/** Disposes the inputs before the result arrives, as callers may. */
function corners(host, options, on = context) {
  const { owner, image } = uploadFramed(host, on);
  const mask = options.mask && upload(options.mask, on);
  const result = goodFeaturesToTrack(image as any, { ...options, mask });
  owner.dispose();
  mask?.dispose();
  return result;
}

it.each([
  ['the defaults', {}],
  ['no limit', { maxCorners: 0, qualityLevel: 0.5, minDistance: 0 }],
  ['a spacing that takes several batches', { maxCorners: 20, minDistance: 40.5 }],
  ['a mask', { mask: generate(grey, (x, y) => Number(x > y)), maxCorners: 0, qualityLevel: 0.6 }],
  ['Harris’s response', { useHarrisDetector: true, k: 0.1, blockSize: 2 }],
])('goodFeaturesToTrack gives OpenCV’s list with %s, also in tiles', async (_, changes) => {
  const options = { ...usual, ...changes };
  const expected = reference(noise(grey), options);
  expect(expected.length).toBeGreaterThan(5);
  const own = await testContext();
  expect(await corners(noise(grey), options, own)).toEqual(expected);
  expect(await corners(noise(grey), options, tiled)).toEqual(expected);
  await expectNothingHeld(own);
});

it('goodFeaturesToTrack orders a checkerboard’s ties as OpenCV does, every time', async () => {
  const board = generate(grey, (x, y) => (((x >> 3) + (y >> 3)) & 1) * 255);
  const options = { ...usual, maxCorners: 10 };
  const expected = reference(board, options);
  for (let run = 0; run < 50; run++) expect(await corners(board, options)).toEqual(expected);
  const all = { ...usual, maxCorners: 0, minDistance: 0 };
  expect(await corners(board, all)).toEqual(reference(board, all));
});

it('goodFeaturesToTrack finds nothing in a flat or tiny image, or under an empty mask', async () => {
  const blank = generate(grey, () => 0);
  expect(await corners(blank, usual)).toEqual([]);
  expect(await corners(noise({ ...grey, width: 2, height: 1 }), usual)).toEqual([]);
  expect(await corners(noise(grey), { ...usual, mask: blank })).toEqual([]);
});
