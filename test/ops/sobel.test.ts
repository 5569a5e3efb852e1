import { expect, expectTypeOf, it } from 'vitest';
import { convertTo, explain, fromArray, read, scharr, sobel } from 'wgcv';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';
import { cvDepth, filtered } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

function reference(input, options) {
  const { dx = 0, dy = 0, ksize = 3, scale, delta, border = 'reflect101' } = options;
  const narrow = input.depth === 'u8' && ksize <= 5 && scale === undefined && delta === undefined;
  const depth = cvDepth(options.depth ?? (narrow ? 'i16' : 'f32'));
  return filtered(input, border, 15, (dst, src, mode) =>
    cv.Sobel(src, dst, depth, dx, dy, ksize, scale ?? 1, delta ?? 0, mode),
  );
}
// On a lone pixel or row the true result is 0, and only rounding is left to compare.
const floats = {
  tolerance: { ofPeak: 1e-5 },
  sizes: [
    [67, 35],
    [3, 5],
  ] as [number, number][],
};

sweep(sobel, { title: 'u8', depths: ['u8'], cases: [{ dx: 1 }, { dx: 1, dy: 2, ksize: 5 }], reference });
sweep(sobel, {
  title: 'every kernel',
  depths: ['u8'],
  channels: [1],
  sizes: [
    [35, 19],
    [1, 1],
  ],
  cases: [
    { dy: 2, ksize: 1, border: 'reflect' },
    { dx: 1, ksize: 9, border: 'replicate' },
    { dx: 2, dy: 1, ksize: 13, depth: 'i16', border: 'wrap' },
    { dy: 1, depth: 'u8', border: 'constant' },
  ],
  reference,
});
sweep(sobel, {
  title: 'in floats',
  depths: ['u16', 'i16', 'f32'],
  channels: [3],
  cases: [
    { dx: 1, dy: 1, ksize: 7, scale: 0.3, delta: 5 },
    { dy: 1, ksize: 5, border: 'wrap' },
  ],
  reference,
  ...floats,
});
sweep(scharr, {
  depths: ['u8', 'f32'],
  channels: [1],
  cases: [{ dy: 1 }],
  reference: (input, options) => reference(input, { ...options, ksize: -1 }),
  tolerance: ({ depth }) => (depth === 'u8' ? {} : floats.tolerance),
});

const grey = { width: 40, height: 36, channels: 1, depth: 'u8' };

it('matches OpenCV at every ksize', async () => {
  const input = noise({ ...grey, channels: 2 });
  for (let ksize = -1; ksize <= 31; ksize += 2) {
    const options = { dx: 1, ksize };
    const tolerance = ksize > 9 ? floats.tolerance : {};
    expectClose(
      await download(sobel(upload(input), options)),
      reference(input, options),
      tolerance,
      `${ksize}`,
    );
  }
});

it('cancels huge terms exactly', async () => {
  // The kernel's corner weighs 1, so only the bump there is left.
  const input = generate(grey, (x, y) => 200 + (x === 35 && y === 33 ? 7 : 0));
  const pixels = await read(sobel(upload(input), { dx: 2, ksize: 31 }));
  expect([pixels[18 * 40 + 19], pixels[18 * 40 + 20], pixels[18 * 40 + 21]]).toEqual([0, 7, 7 * 26]);
});

it('does not clip the strongest response that defaults to i16', async () => {
  const options = { dx: 4, dy: 4, ksize: 5 };
  const pixels = await read(sobel(upload(generate(grey, (x, y) => ((x + y) % 2) * 255)), options));
  expect(new Set(pixels)).toEqual(new Set([32640, -32640]));
});

it('adds delta', async () => {
  const flat = upload(generate(grey, () => 90));
  expect(new Set(await read(sobel(flat, { dx: 1, delta: 128, depth: 'u8' })))).toEqual(new Set([128]));
});

it.each([5, 31])('finds no slope in flat floats with ksize %i', async (ksize) => {
  const flat = upload(generate({ ...grey, depth: 'f32' }, () => 0.7));
  for (const order of [{ dx: 1 }, { dy: 2 }]) {
    expect(new Set(await read(sobel(flat, { ...order, ksize })))).toEqual(new Set([0]));
  }
});

it.each(['u8', 'i16'] as const)('carries a picture’s alpha into %s, in one pass', async (depth) => {
  const input = noise({ ...grey, channels: 4, alpha: true });
  const expected = reference(input, { dx: 1, depth });
  const converted = await read(convertTo(upload(input), { depth }));
  for (let index = 3; index < converted.length; index += 4) expected.data[index] = converted[index];
  const result = sobel(upload(input), { dx: 1, depth });
  expect([result.alpha, explain(result).length]).toEqual([true, 1]);
  expectClose(await download(result), expected);
});

it('has its default depth in its type', () => {
  const image = fromArray(context, new Uint8Array(4), { width: 2, height: 2 });
  const narrow = [
    sobel(image, { dx: 1 }).depth,
    sobel(image, { dx: 1, ksize: 5 }).depth,
    scharr(image, { dx: 1 }).depth,
  ];
  const wide = [sobel(image, { dx: 1, ksize: 7 }).depth, scharr(image, { dx: 1, scale: 9 }).depth];
  expectTypeOf(narrow).toEqualTypeOf<'i16'[]>();
  expectTypeOf(wide).toEqualTypeOf<'f32'[]>();
  expectTypeOf(sobel(image, { dx: 1, depth: 'u8' }).depth).toEqualTypeOf<'u8'>();
  expect([...narrow, ...wide]).toEqual(['i16', 'i16', 'i16', 'f32', 'f32']);
});

it('names a bad argument', () => {
  const image = upload(noise(grey));
  expect(() => sobel(image, {})).toThrow(failure('argument', /^sobel: dx or dy/));
  expect(() => sobel(image, { dy: 3 })).toThrow(failure('argument', /dy must be at most 2 with ksize 3/));
  expect(() => sobel(image, { dx: 1, ksize: 33 })).toThrow(failure('argument', /ksize.*31 or -1/));
  expect(() => scharr(image, { dx: 1, dy: 1 })).toThrow(failure('argument', /^scharr: .*got \[1, 1\]/));
});
