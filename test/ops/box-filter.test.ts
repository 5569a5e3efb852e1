import { expect, it } from 'vitest';
import { blur, boxFilter, read } from 'wgcv';
import { roundHalfEven } from '../../src/core/format.ts';
import { context } from '../support/context.ts';
import { download, expectClose, generate, noise, upload } from '../support/host.ts';
import { cvDepth, cvSize, filtered } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

function boxed(input, { ksize, depth = input.depth, normalize = true, border = 'reflect101' }: any) {
  return filtered(input, border, Math.max(...[ksize].flat()), (dst, src, mode) =>
    cv.boxFilter(src, dst, cvDepth(depth), cvSize(ksize), new cv.Point(-1, -1), normalize, mode),
  );
}

/** Large u8 means use an f32 reciprocal, as OpenCV's vector code does. opencv.js uses a double, and breaks some ties otherwise. */
function reference(input, options) {
  const [width, height] = [options.ksize, options.ksize].flat();
  const area = width * height;
  if (input.depth !== 'u8' || options.depth || area <= 256 || area > 2 ** 23) return boxed(input, options);
  const sums = boxed(input, { ...options, depth: 'i32', normalize: false });
  const mean = (sum: number) => roundHalfEven(Math.fround(Math.fround(sum) * Math.fround(1 / area)));
  return { ...input, data: Uint8Array.from(sums.data, mean) };
}
const tolerance = (input, { depth = input.depth }) =>
  depth === 'f32' ? { ofPeak: 1e-5 } : { within: input.depth === 'u8' ? 0 : 1 };

sweep(blur, { depths: ['u8'], cases: [{ ksize: 15 }, { ksize: [38, 12] }, { ksize: [3, 301] }], reference });
sweep(blur, {
  title: 'deep',
  depths: ['u16', 'i16', 'f32'],
  channels: [3],
  cases: [{ ksize: [7, 4] }],
  reference,
  tolerance,
});
sweep(boxFilter, {
  depths: ['u8'],
  channels: [3],
  cases: [
    { ksize: 21, depth: 'i32', normalize: false, border: 'constant' },
    { ksize: 4, depth: 'f32', border: 'reflect' },
    { ksize: 2, normalize: false, border: 'constant' },
  ],
  reference,
  tolerance,
});

it('rounds as OpenCV does at every size, with one kernel', async () => {
  const input = noise({ width: 576, height: 6, channels: 4, depth: 'u8' });
  const image = upload(input);
  await read(blur(image, { ksize: 3 }));
  const { pipelines } = context.stats();
  const sizes = [1, 2, 3, 4, 5, 6, 8, 10, 14, 16, 17, 64, 101, 254, 255].flatMap((side) => [
    [side, 1],
    [side, 2],
    [side, side],
  ]);
  for (const ksize of sizes as [number, number][]) {
    expectClose(await download(blur(image, { ksize })), reference(input, { ksize }), {}, ksize.join());
  }
  expect(context.stats().pipelines).toBe(pipelines);
});

it('does not overflow in the largest window', async () => {
  const bright = noise({ width: 4, height: 3, channels: 1, depth: 'u8' }, 1, [253, 256]);
  expectClose(await download(blur(upload(bright), { ksize: 4095 })), reference(bright, { ksize: 4095 }));
});

const shape = { width: 32, height: 20, channels: 4, depth: 'u8', alpha: true };

it.each([4, 6, 18])('gives OpenCV’s bytes where a picture is opaque, at size %i', async (ksize) => {
  const opaque = noise(shape);
  for (let index = 3; index < opaque.data.length; index += 4) opaque.data[index] = 255;
  expectClose(await download(blur(upload(opaque), { ksize })), reference(opaque, { ksize }));
});

it.each([
  ['u8', 85],
  ['u16', 21845],
] as const)('weights a picture by alpha, into %s', async (depth, alpha) => {
  const stripe = generate(shape, (x, _, channel) => (x === 1 || channel === 0 ? 255 : 0));
  const pixels = await read(boxFilter(upload(stripe), { ksize: 3, depth }));
  expect([...pixels.subarray(4, 8)]).toEqual([255, 255, 255, alpha]);
});

it.each([
  [3, 'replicate'],
  [18, 'constant'],
  [255, 'replicate'],
] as const)(
  'gives a picture’s mean weighted by alpha, at size %i with a %s border',
  async (ksize, border) => {
    const { data } = noise(shape, 1, ksize === 255 ? [250, 256] : [0, 256]);
    const at = (x, y, channel) => (y * shape.width + x) * 4 + channel;
    const picture = generate(shape, (x, y, channel) =>
      channel === 3 && x > 8 && x < 14 ? 0 : data[at(x, y, channel)],
    );
    const products = generate(
      { ...shape, depth: 'f32', alpha: false },
      (x, y, channel) => picture.data[at(x, y, 3)] * (channel === 3 ? 1 : data[at(x, y, channel)]),
    );
    const means = boxed(products, { ksize, border }).data;
    const expected = generate(shape, (x, y, channel) =>
      Math.round(means[at(x, y, channel)] / (channel === 3 ? 1 : means[at(x, y, 3)] || 1)),
    );
    expectClose(await download(blur(upload(picture), { ksize, border })), expected, { within: 1 });
  },
);
