import { expect, it } from 'vitest';
import { convertTo, crop, integral, integralSquared, read } from 'wgcv';
import { tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';
import { cropHost, cvDepth, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

/** OpenCV sums in the result's depth. Its doubles are exact here, so they are converted to the depth wanted. */
function reference(input, depth, squared = false) {
  const sums = opencv([input], (dst, src) => {
    const other = new cv.Mat();
    cv.integral2(src, squared ? other : dst, squared ? dst : other, cvDepth('f64'), cvDepth('f64'));
    other.delete();
  });
  return generate({ ...sums, depth }, (x, y, c) => sums.data[(y * sums.width + x) * sums.channels + c]);
}
const tolerance = (input, { depth }) => ({
  ofPeak: input.depth !== 'f32' ? 0 : depth === 'f64' ? 1e-12 : 1e-7,
});
const flat = (depth, width, height, value) => generate({ width, height, channels: 1, depth }, () => value);
const sizes: [number, number][] = [
  [131, 67],
  [1, 1],
  [1, 600],
  [2200, 1],
  [128, 31],
  [127, 30],
];

const variants: [any, string, string[], number[]][] = [
  [integral, 'i32', ['u8'], [1, 2, 3, 4]],
  [integral, 'f64', ['i16'], [3]],
  [integral, 'f64', ['u8'], [4]],
  [integral, 'f32', ['u16'], [2]],
  [integral, 'f64', ['f32'], [1, 4]],
  [integralSquared, 'f64', ['u8', 'u16'], [1]],
  [integralSquared, 'i32', ['i16'], [1]],
  [integralSquared, 'f32', ['f32'], [1]],
];

// Each variant compiles four kernels, so the sample leaves the wide sums to the tests below.
for (const [op, depth, depths, channels] of FULL_MATRIX ? variants : variants.slice(0, 1)) {
  sweep(op, {
    title: `${depths.join(' and ')} to ${depth}`,
    depths,
    channels,
    sizes,
    cases: [{ depth }],
    reference: (input) => reference(input, depth, op === integralSquared),
    tolerance,
  });
}

it('defaults to i32 only where no image of that size and depth can overflow it', () => {
  const depthOf = (op, depth, width, height) => {
    const image = upload(flat(depth, width, height, 0));
    const result = op(image).depth;
    image.dispose();
    return result;
  };
  for (const [op, depth, width, height] of [
    [integral, 'u16', 256, 128],
    [integral, 'i16', 256, 256],
    [integralSquared, 'u8', 25, 1321],
    [integralSquared, 'i16', 1, 1],
  ] as const) {
    expect([depthOf(op, depth, width, height), depthOf(op, depth, width, height + 1)]).toEqual([
      'i32',
      'f64',
    ]);
  }
  expect(depthOf(integral, 'f32', 1, 1)).toBe('f64');
});

it('sums white exactly past 2^32, and wraps as OpenCV does when asked for i32', async () => {
  const white = flat('u16', 300, 260, 65535);
  const image = upload(white);
  expect((await read(integral(image))).at(-1)).toBe(65535 * 300 * 260);
  if (FULL_MATRIX) expect((await read(integralSquared(image))).at(-1)).toBe(65535 ** 2 * 300 * 260);
  expectClose(await download(integral(image, { depth: 'i32' })), reference(white, 'i32'));
  image.dispose();
});

it('gives the same doubles in tiles when the order of adding matters', async () => {
  const input = noise({ width: 150, height: 200, channels: 1, depth: 'f32' }, 1, [-20, 20]);
  input.data = input.data.map(Math.sinh);
  expect(await read(integral(upload(input, tiled)))).toEqual(await read(integral(upload(input))));
});

it('keeps a NaN and an infinity below and right of their pixels', async () => {
  const input = flat('f32', 140, 40, 0.1);
  input.data[35 * 140 + 5] = NaN;
  input.data[3 * 140 + 130] = Infinity;
  expectClose(await download(integral(upload(input))), reference(input, 'f64'), { ofPeak: 1e-12 });
});

it('runs in tiles between other ops', async () => {
  const input = noise({ width: 500, height: 400, channels: 1, depth: 'u16' }, 1, [0, 256]);
  const sums = integral(convertTo(upload(input, tiled), { depth: 'u8' }));
  const part = crop(sums, { x: 301, y: 290, width: 200, height: 111 });
  expectClose(await download(part), cropHost(reference(input, 'i32'), 301, 290, 200, 111));
});

it('sums the four channels of a picture as plain numbers', async () => {
  const input = noise({ width: 9, height: 5, channels: 4, depth: 'u8', alpha: true });
  const sums = integral(upload(input));
  expect(sums.alpha).toBe(false);
  expectClose(await download(sums), reference(input, 'i32'));
});

it('names a depth that it cannot give', () => {
  const image = upload(flat('f32', 2, 2, 1));
  expect(() => integral(image, { depth: 'i32' })).toThrow(
    failure('unsupported', /^integral: depth must be 'f32' or/),
  );
  expect(() => integralSquared(image, { depth: 'u8' as any })).toThrow(
    failure('argument', /^integralSquared: depth/),
  );
});
