import { expect, it } from 'vitest';
import { otsuLevel, threshold } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, random, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const grey = { channels: 1, depth: 'u8' };
const row = (values) => generate({ ...grey, width: values.length, height: 1 }, (x) => values[x]);

function reference(input, type = cv.THRESH_BINARY) {
  let level;
  const image = opencv(
    [input],
    (dst, src) => (level = cv.threshold(src, dst, 0, 255, type | cv.THRESH_OTSU)),
  );
  return { level, image };
}

it('picks OpenCV’s level on flat, sparse and mirrored histograms, where rounding breaks the ties', async () => {
  const next = random(3);
  const below = (limit) => Math.floor(next() * limit);
  const inputs = [[0], [77, 77, 77], [255, 255], [10, 200], [0, 255]].map(row);
  for (let round = 0; round < (FULL_MATRIX ? 300 : 20); round++) {
    const centre = 64 + below(128);
    const offsets = Array.from({ length: 1 + below(round % 3 ? 4 : 200) }, () => below(64));
    const half = offsets.flatMap((offset) => [centre - offset, centre + offset]);
    inputs.push(row([...half, ...Array(1 + below(9)).fill(centre + (round % 5 ? 0 : 9))]));
  }
  const levels = await Promise.all(inputs.map((input) => otsuLevel(upload(input))));
  expect(levels).toEqual(inputs.map((input) => reference(input).level));
});

it.runIf(FULL_MATRIX)('ignores a class of one pixel in 12 MP, as OpenCV does', async () => {
  const input = { ...grey, width: 4000, height: 3000, data: new Uint8Array(12e6).fill(200) };
  const levels: number[] = [];
  for (const index of [0, 1]) {
    input.data[index] = 30;
    const image = upload(input);
    levels.push(await otsuLevel(image), reference(input).level);
    image.dispose();
  }
  expect(levels).toEqual([0, 0, 30, 30]);
});

it('counts only what the mask selects, in a volume too', async () => {
  const volume = (values) => upload({ ...row(values), width: 2, slices: 2 });
  const image = volume([10, 20, 200, 250]);
  const levels = [
    [1, 1, 1, 1],
    [0, 0, 1, 1],
    [0, 0, 0, 0],
  ].map((mask) => otsuLevel(image, { mask: volume(mask) }));
  expect(await Promise.all(levels)).toEqual([20, 200, 0]);
});

it('thresholds with one wait, and in tiles', async () => {
  const input = noise({ ...grey, width: 401, height: 333 }, 1, [20, 180]);
  const { waits } = context.stats();
  expectClose(await download(threshold(upload(input), { thresh: 'otsu' })), reference(input).image);
  expect(context.stats().waits - waits).toBe(1);
  const truncated = threshold(upload(input, tiled), { thresh: 'otsu', type: 'trunc' });
  expectClose(await download(truncated), reference(input, cv.THRESH_TRUNC).image);
});

it('refuses colour, naming cvtColor', async () => {
  const colour = upload(noise({ ...grey, channels: 4, width: 2, height: 2 }));
  await expect(otsuLevel(colour)).rejects.toThrow(failure('unsupported', /^otsuLevel: .*cvtColor/));
  expect(() => threshold(colour, { thresh: 'otsu' })).toThrow(
    failure('unsupported', /^threshold: .*cvtColor/),
  );
});
