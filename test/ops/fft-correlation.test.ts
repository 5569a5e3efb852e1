import { afterAll, describe, expect, it } from 'vitest';
import { crop, explain, fill, filter2D, matchTemplate, read } from 'wgcv';
import { estimateScores, matchByBlocks } from '../../src/ops/features/match-blocks.ts';
import { matchDirectly, matchingOf } from '../../src/ops/features/match-sums.ts';
import { correlateByBlocks, estimateSums } from '../../src/ops/filters/correlate-blocks.ts';
import { correlate } from '../../src/ops/filters/correlate.ts';
import { context, newContext, tiled } from '../support/context.ts';
import { download, expectClose, generate, noise, upload, uploadFramed } from '../support/host.ts';
import { cropHost, opencv, toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';

// The ops take blocks only for much work, so most tests ask for them, and compare with the direct sums.

const BLOCK = [64, 64] as const;
const BINDING = 2 ** 19;
const inTiles = await newContext({ limits: { maxStorageBufferBindingSize: BINDING } });
afterAll(() => inTiles.dispose());

const grey = { width: 150, height: 90, channels: 1, depth: 'u8' };
const some = (cases) => (FULL_MATRIX ? cases : cases.slice(0, 1));
/** Then the last step reads an estimate, which has a step of its own. */
const usesBlocks = (image) => 'estimate' in image.step.inputs;

async function unsureShare(estimate) {
  const values: any = await read(estimate);
  return values.filter((value) => value < -1e38).length / values.length;
}

/** Black, flat, and then noise, from left to right. */
function stripes(shape) {
  const { data } = noise(shape);
  return generate(shape, (x, y, channel) =>
    x < 40 ? 0 : x < 80 ? 200 : data[(y * shape.width + x) * shape.channels + channel],
  );
}

/** Noise with a NaN and an infinity, in different blocks. */
function spotted(shape) {
  const input = noise({ ...shape, depth: 'f32' });
  input.data[20 * shape.width + 30] = NaN;
  input.data[70 * shape.width + 120] = Infinity;
  return input;
}

async function expectSameInTiles(input, call) {
  const whole = await download(call(upload(input)));
  const result = call(uploadFramed(input, inTiles).image);
  expect(Math.max(...explain(result).flatMap((pass) => pass.bindings))).toBeLessThanOrEqual(BINDING);
  expectClose(await download(result), whole);
  const part = { x: 101, y: 57, width: 30, height: 21 };
  const cropped = await download(crop(call(upload(input)), part));
  expectClose(cropped, cropHost(whole, part.x, part.y, part.width, part.height));
}

describe('matchTemplate by blocks', () => {
  const tolerance = { ofPeak: 1e-4 };
  const METHODS = [true, false].flatMap((normed) =>
    ['ccoeff', 'sqdiff', 'ccorr'].map((method) => [method, normed]),
  );

  async function check(input, template, method: any = 'ccoeff', normed = true) {
    const matching = matchingOf(uploadFramed(input).image, upload(template), method, normed);
    const scores = await download(matchByBlocks(matching, BLOCK));
    expectClose(scores, await download(matchDirectly(matching)), tolerance, method);
    return { scores: scores.data, unsure: await unsureShare(estimateScores(matching, BLOCK)) };
  }

  it.each(some(METHODS))('estimates %s, normed: %s, on flat areas too', async (method, normed) => {
    const input = stripes(grey);
    expect((await check(input, cropHost(input, 90, 9, 21, 17), method, normed)).unsure).toBeLessThan(0.001);
    for (const value of [0, 77]) {
      await check(
        input,
        generate({ ...grey, width: 21, height: 17 }, () => value),
        method,
        normed,
      );
    }
  });

  it.runIf(FULL_MATRIX).each([
    [{ channels: 2, depth: 'f32' }, 64, 3],
    [{ channels: 4, alpha: true }, 5, 40],
  ])('takes %j with a template of %i × %i', async (format, width, height) => {
    const shape = { ...grey, ...format };
    expect((await check(noise(shape), noise({ ...shape, width, height }, 2))).unsure).toBe(0);
  });

  it.each(
    some([
      ['u8', 250, 1],
      ['f32', 1e6, 2],
    ]),
  )('sums nearly flat %s windows beside an edge', async (depth, level, bump) => {
    const input = generate({ ...grey, depth }, (x, y) =>
      x < 8 || y < 5 ? 0 : level + (x % 37 || y % 29 ? 0 : bump),
    );
    for (const left of [20, 0]) await check(input, cropHost(input, left, 15, 32, 24));
  });

  it.runIf(FULL_MATRIX)('scores a perfect match as exactly 0, and tells it from a near one', async () => {
    const tile = noise({ ...grey, width: 50, height: 90 });
    const input = generate(grey, (x, y) => tile.data[y * 50 + (x % 50)] ^ Number(x === 15 && y === 15));
    const { scores } = await check(input, cropHost(input, 60, 10, 20, 20), 'sqdiff', false);
    expect([scores[10 * 131 + 10], scores[10 * 131 + 60]]).toEqual([1, 0]);
  });

  it.runIf(FULL_MATRIX)('lets NaN, infinity and a huge value spoil only their own windows', async () => {
    const template = noise({ ...grey, depth: 'f32', width: 9, height: 8 }, 2);
    const { scores } = await check(spotted(grey), template, 'ccoeff', false);
    expect(scores.filter((score) => !Number.isFinite(score))).toHaveLength(2 * 9 * 8);
    const input = noise({ ...grey, depth: 'f32' });
    input.data[5000] = 1e12;
    await check(input, template);
  });

  it('gives the same in tiles and in a crop', () =>
    expectSameInTiles(stripes({ ...grey, width: 430, height: 330 }), (image) => {
      const template = crop(image, { x: 70, y: 5, width: 21, height: 17 });
      return matchByBlocks(matchingOf(image, template, 'ccoeff', true), BLOCK);
    }));

  it('is chosen for a large template, and agrees with OpenCV', async () => {
    const input = noise({ ...grey, width: 500, height: 420 });
    const template = cropHost(input, 200, 100, 90, 70);
    const scores = matchTemplate(upload(input), upload(template), { method: 'ccoeff', normed: true });
    expect(usesBlocks(scores)).toBe(true);
    const expected = opencv([input, template], (dst, src, patch) =>
      cv.matchTemplate(src, patch, dst, cv.TM_CCOEFF_NORMED),
    );
    expectClose(await download(scores), expected, tolerance);
  });
});

describe('filter2D by blocks', () => {
  const size = [13, 10] as const;
  const weights = (count, least) => [
    ...noise({ width: count, height: 1, channels: 1, depth: 'f32' }, 4, [least / count, 2 / count]).data,
  ];
  const total = weights(130, 0).reduce((sum, weight) => sum + weight);
  const blur = weights(130, 0).map((weight) => weight / total);
  const filterFor = ({ depth }, options = {}): any => ({
    name: 'filter2D',
    kernel: weights(130, -1),
    size,
    anchor: { x: 11, y: 2 },
    border: 'reflect101',
    depth,
    scale: 1,
    delta: 0,
    ...options,
  });

  async function check(input, options = {}) {
    const [image, filter] = [uploadFramed(input).image, filterFor(input, options)];
    const result = await download(correlateByBlocks(image, filter, BLOCK));
    const tolerance = filter.depth === 'f32' ? { ofPeak: 1e-5 } : { within: 1 };
    expectClose(result, await download(correlate(image, filter)), tolerance);
    return { data: result.data, unsure: await unsureShare(estimateSums(image, filter, BLOCK)) };
  }

  it.each(
    some([
      [{ channels: 3 }, { border: 'wrap', delta: 9 }],
      [{ depth: 'f32' }, {}],
      [{ depth: 'u16', channels: 2 }, { border: 'constant' }],
      [
        { depth: 'i16', width: 5, height: 3 },
        { border: 'reflect', depth: 'f32' },
      ],
    ]),
  )('estimates %j with %j', async (format, options) => {
    expect((await check(noise({ ...grey, ...format }), options)).unsure).toBe(0);
  });

  it.runIf(FULL_MATRIX).each(['u8', 'f32'])(
    'keeps the colour of faint and hidden %s pixels',
    async (depth) => {
      const white = depth === 'u8' ? 255 : 1;
      const input = noise({ ...grey, depth, channels: 4, alpha: true }, 1, [0, white]);
      for (let pixel = 0; pixel < 150 * 90; pixel++) {
        if (pixel % 150 < 50) input.data[4 * pixel + 3] = pixel % 997 ? 0 : white / 255;
      }
      expect((await check(input, { kernel: blur })).unsure).toBeLessThan(0.4);
    },
  );

  it.runIf(FULL_MATRIX)('keeps an opaque picture opaque', async () => {
    const input = noise({ ...grey, channels: 4, alpha: true, opaque: true });
    for (let index = 3; index < input.data.length; index += 4) input.data[index] = 255;
    const [image, filter] = [upload(input), filterFor(input, { kernel: blur })];
    const result = correlateByBlocks(image, filter, BLOCK);
    expect([image.opaque, result.opaque]).toEqual([true, true]);
    expectClose(await download(result), await download(correlate(image, filter)), { within: 1 });
  });

  it('spreads NaN and infinity no further than the kernel', async () => {
    const { data } = await check(spotted(grey));
    expect(data.filter((value) => !Number.isFinite(value))).toHaveLength(2 * 130);
  });

  it.runIf(FULL_MATRIX)('blurs a bright light without disturbing the dark around it', async () => {
    const input = generate({ ...grey, depth: 'f32' }, (x, y) => (x === 50 && y === 40 ? 1e9 : 0));
    const { data } = await check(input, { kernel: blur });
    expect(data.filter((value) => value !== 0)).toHaveLength(130);
  });

  it.each(some(['wrap', 'reflect101']))('gives the same in tiles and in a crop, with %s', (border) =>
    expectSameInTiles(noise({ ...grey, depth: 'f32', width: 430, height: 330 }), (image) =>
      correlateByBlocks(image, filterFor(image, { border }), BLOCK),
    ),
  );

  it('is chosen for a large kernel, and agrees with OpenCV', async () => {
    const [input, kernel] = [noise({ ...grey, width: 500, height: 420 }), weights(71 * 71, -1)];
    const result = filter2D(upload(input), { kernel });
    expect(usesBlocks(result)).toBe(true);
    const mat = toMat({ data: new Float32Array(kernel), width: 71, height: 71, channels: 1, depth: 'f32' });
    const expected = opencv([input], (dst, src) => cv.filter2D(src, dst, -1, mat));
    mat.delete();
    expectClose(await download(result), expected, { within: 1 });
  });

  it('is not chosen for a small kernel, a small image, or where blocks would not fit', () => {
    const filtered = (on, side, ksize) =>
      filter2D(fill(on, { width: side, height: side }) as any, { kernel: weights(ksize ** 2, -1) });
    const chosen = [filtered(context, 2000, 11), filtered(context, 100, 71), filtered(tiled, 500, 71)].map(
      usesBlocks,
    );
    expect(chosen).toEqual([false, false, false]);
  });
});
