import { expect, it } from 'vitest';
import { getRotationMatrix2D, read, warpAffine } from 'wgcv';
import { view } from '../../src/core/recipe.ts';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';
import { matrixReference, tolerance } from '../support/warp.ts';

const reference = matrixReference('warpAffine');

const turn = ({ width, height }, angle, scale = 1) =>
  getRotationMatrix2D({ center: { x: width / 2, y: height / 2 }, angle, scale });

sweep(warpAffine, {
  cases: (input) => [
    { matrix: turn(input, 121, 0.8), borderValue: [300, 20, 7.5, 90].slice(0, input.channels) },
    { matrix: turn(input, -171, 0.95), interpolation: 'cubic', borderValue: 40, width: input.width + 5 },
    { matrix: [1.137, 0.291, -7.31, -0.173, 0.877, 4.219], interpolation: 'nearest', inverse: true },
  ],
  reference,
  tolerance,
});

it.each([
  [4000, 40, 0.3],
  [40, 4000, 0.3],
  [40, 4000, 179.7],
])('rounds positions as OpenCV does at %i × %i, turned by %f°', async (width, height, angle) => {
  // On 16-bit noise, one f32 step of a position near 4000 changes a value by up to 16.
  const input = noise({ width, height, channels: 1, depth: 'u16' });
  const image = upload(input);
  for (const interpolation of ['linear', 'cubic', 'nearest'] as const) {
    const options = { matrix: turn(input, angle, 1.01), interpolation };
    const result = await download(warpAffine(image, options));
    expectClose(result, reference(input, options), tolerance(input, options), interpolation);
  }
  image.dispose();
});

const shape = { width: 24, height: 20, channels: 4, depth: 'u8', alpha: true };
const pixelsOf = (data) =>
  Array.from({ length: data.length / 4 }, (_, n) => [...data.subarray(4 * n, 4 * n + 4)]);
const visibleColours = (pixels) => new Set(pixels.filter((p) => p[3] > 0).map((p) => p.slice(0, 3).join()));

it.each(['linear', 'cubic'] as const)(
  'gives a turned picture clear corners and no fringe: %s',
  async (interpolation) => {
    const colour = [250, 120, 30, 255];
    // The hole hides blue, which must not show either.
    const holed = generate(shape, (x, y, c) => (x >> 2 === 3 && y >> 2 === 2 ? [0, 0, 255, 0] : colour)[c]);
    const pixels = pixelsOf(
      await read(warpAffine(upload(holed), { matrix: turn(shape, 30), interpolation })),
    );
    expect(pixels[0]).toEqual([0, 0, 0, 0]);
    expect(pixels.filter((p) => p[3] > 0 && p[3] < 255).length).toBeGreaterThan(20);
    expect(visibleColours(pixels)).toEqual(new Set(['250,120,30']));
  },
);

it.each([
  ['u8', 255, 'linear'],
  ['f32', 1, 'cubic'],
] as const)(
  'treats an opaque %s picture as OpenCV does, and keeps it opaque',
  async (depth, white, interpolation) => {
    const input = noise({ ...shape, depth }, 1, [0, white]);
    for (let index = 3; index < input.data.length; index += 4) input.data[index] = white;
    const options = { matrix: turn(shape, 30), interpolation };
    const result = await download(warpAffine(upload(input), { ...options, borderValue: [1, 0, 1] }));
    expectClose(
      result,
      reference(input, { ...options, borderValue: [1, 0, 1, white] }),
      tolerance(input, options),
    );
    expect(new Set(pixelsOf(result.data).map((p) => p[3]))).toEqual(new Set([white]));
  },
);

it('gives a picture known to be opaque the same corners, and keeps that knowledge only if it holds', async () => {
  const image = upload(generate(shape, (x, y, channel) => [9 * x, 11 * y, 200, 255][channel]));
  const known = view(image, { opaque: true }) as typeof image;
  const matrix = turn(shape, 30);
  expect(await read(warpAffine(known, { matrix }))).toEqual(await read(warpAffine(image, { matrix })));
  expect(warpAffine(known, { matrix }).opaque).toBe(false);
  expect(warpAffine(known, { matrix, borderValue: [0, 0, 0] }).opaque).toBe(true);
  expect(warpAffine(known, { matrix, border: 'reflect' }).opaque).toBe(true);
});

const grey = { width: 9, height: 7, channels: 1, depth: 'u8' };

it.each(['nearest', 'linear', 'cubic'] as const)(
  'changes nothing under the identity: %s',
  async (interpolation) => {
    const input = noise(grey);
    expect(await read(warpAffine(upload(input), { matrix: [1, 0, 0, 0, 1, 0], interpolation }))).toEqual(
      input.data,
    );
  },
);

it.each([2 ** 31, 2 ** 32 + 3, -1e20, 1e300])('gives the border at position %f', async (far) => {
  const image = upload(generate(grey, (x) => 10 + x));
  const values = async (border) =>
    new Set(
      await read(warpAffine(image, { matrix: [1, 0, far, 0, 1, 0], inverse: true, border, borderValue: 77 })),
    );
  expect(await values('constant')).toEqual(new Set([77]));
  expect(await values('replicate')).toEqual(new Set([far === 1e300 ? 77 : far > 0 ? 18 : 10]));
});

// OpenCV's cubic warp stops repeating the image one size away from it.
it.each([
  ['wrap', 9, 7],
  ['reflect', 18, 14],
  ['reflect101', 16, 12],
] as const)('repeats a %s border at any distance', async (border, periodX, periodY) => {
  const image = upload(noise(grey));
  const after = (periods) => {
    const matrix = [1, 0, 2.25 + periods * periodX, 0, 1, 1.5 - periods * periodY];
    return read(warpAffine(image, { matrix, border, interpolation: 'cubic' }));
  };
  expect(await after(1000)).toEqual(await after(0));
});

it('asks only for the pixels that a tile reads', () => {
  const { step } = warpAffine(upload(noise(grey)), {
    matrix: [2, 0, 0.5, 0, 1, 10.25],
    inverse: true,
  }) as any;
  const tile = { x: 1, y: 2, width: 3, height: 4 };
  expect(step.inputs.src.region(tile)).toEqual({ x: 2, y: 12, width: 6, height: 5 });
});

it('compiles nothing when the angle or the size moves', async () => {
  const image = upload(noise(grey));
  await read(warpAffine(image, { matrix: turn(grey, 1) }));
  const { pipelines } = context.stats();
  await read(warpAffine(image, { matrix: turn(grey, 77, 2), width: 30, borderValue: 9 }));
  expect(context.stats().pipelines).toBe(pipelines);
});

it('takes a DOMMatrix, unless it has perspective', async () => {
  const members = { m11: 1.1, m12: 0.2, m21: -0.3, m22: 0.9, m41: 2, m42: -1, m14: 0, m24: 0, m44: 1 };
  const matrix = globalThis.DOMMatrix?.fromMatrix(members) ?? members;
  const image = upload(noise(grey));
  const expected = await read(warpAffine(image, { matrix: [1.1, -0.3, 2, 0.2, 0.9, -1] }));
  expect(await read(warpAffine(image, { matrix }))).toEqual(expected);
  matrix.m14 = 0.01;
  expect(() => warpAffine(image, { matrix })).toThrow(failure('argument', /warpPerspective/));
});

it('names a bad argument', () => {
  const image = upload(noise(grey));
  const call = (options) => () => warpAffine(image, options);
  for (const inverse of [false, true]) {
    expect(call({ matrix: [1, 2, 0, 2, 4, 0], inverse })).toThrow(
      failure('argument', /^warpAffine: .*singular/),
    );
  }
  expect(call({ matrix: [0.1, 0.3, 0, 0.7, 2.1, 0] })).toThrow(failure('argument', /singular/));
  expect(call({ matrix: [1, 0, NaN, 0, 1, 0] })).toThrow(failure('argument', /matrix\[2\]/));
  expect(call({})).toThrow(failure('argument', /matrix must be 6 numbers/));
  expect(call({ matrix: turn(grey, 1), width: 0 })).toThrow(failure('argument', /width/));
  expect(call({ matrix: turn(grey, 1), width: 5e4, height: 5e4 })).toThrow(failure('limit'));
  expect(() => turn(grey, NaN)).toThrow(failure('argument', /^getRotationMatrix2D: angle/));
});

it('makes OpenCV’s rotation matrix', () => {
  const expected = cv.getRotationMatrix2D(new cv.Point(12, 10), 33, 1.5);
  turn(shape, 33, 1.5).forEach((value, index) => expect(value).toBeCloseTo(expected.data64F[index], 12));
  expected.delete();
});
