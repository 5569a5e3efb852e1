import { expect, it } from 'vitest';
import { convertTo, read } from 'wgcv';
import { ALL_DEPTHS, saturate } from '../../src/core/format.ts';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, infoOf, noise, random, upload } from '../support/host.ts';
import { cvDepth, opencv } from '../support/mat.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const reference = (input, { depth = input.depth, scale = 1, offset = 0 }) =>
  opencv([input], (dst, src) => src.convertTo(dst, cvDepth(depth), scale, offset));
const tolerance = (depth) => (depth === 'f32' ? { ofPeak: 1e-6 } : { within: depth === 'f64' ? 1e-6 : 1 });
const row = (depth, values) =>
  generate({ width: values.length, height: 1, channels: 1, depth }, (x) => values[x]);

sweep(convertTo, {
  channels: [3],
  cases: [{ depth: 'i16', scale: 0.37, offset: -3 }, { depth: 'f64' }],
  reference,
  tolerance: (_, { scale }) => ({ within: scale ? 1 : 0 }),
});

const pairs = ALL_DEPTHS.flatMap((from) => ALL_DEPTHS.map((depth) => [from, depth] as const));
const some = (step) => pairs.filter((_, index) => FULL_MATRIX || index % step === 6);

it.each(some(10))('gives OpenCV’s values from %s to %s', async (from, depth) => {
  const input = noise({ width: 37, height: 5, channels: 1, depth: from });
  expectClose(await download(convertTo(upload(input), { depth })), reference(input, { depth }));
  for (const scale of [0.731, from === 'i32' ? -1e-7 : 30011.3]) {
    const options = { depth, scale, offset: 12.3 };
    expectClose(
      await download(convertTo(upload(input), options)),
      reference(input, options),
      tolerance(depth),
    );
  }
});

const EDGES = [0, 0.5, 1.5, 2.5, 0.49999999999999994, 2 ** 31 - 0.5, 2 ** 31, 2 ** 32, 1e300, Infinity, NaN]
  .concat([5e-324, 2 ** -1022, 2 ** -149, 2 ** -150, 1.5 * 2 ** -149, 1 + 2 ** -24, 2 ** 128 - 2 ** 103])
  .flatMap((value) => [value, -value]);
const next = random(5);
const anyBits = new Float64Array(Uint32Array.from({ length: 2000 }, () => next() * 2 ** 32).buffer);
const moderate = Array.from(
  { length: 2000 },
  () => (next() - 0.5 + next() * 2 ** -32) * 2 ** (next() * 320 - 170),
);
const VALUES = [...EDGES, ...anyBits, ...moderate];

it.each([
  ['f64', 'f32'],
  ['f64', 'i32'],
  ['f32', 'f64'],
  ['f32', 'i16'],
] as const)('rounds and saturates extreme values from %s to %s', async (from, depth) => {
  const input = row(from, VALUES);
  const expected = row(
    depth,
    [...input.data].map((value) => saturate(value, depth)),
  );
  expectClose(await download(convertTo(upload(input), { depth })), expected);
});

it('scales doubles exactly as JavaScript does', async () => {
  const image = upload(row('f64', VALUES));
  const lines = [
    [1, -1.5],
    [0, 1],
    [Math.PI, 1 / 3],
    [-1e-300, 5e-324],
    [1e300, -1e308],
    [3e-320, 0],
  ];
  for (const [scale, offset] of lines) {
    const expected = row(
      'f64',
      VALUES.map((value) => value * scale + offset),
    );
    expectClose(await download(convertTo(image, { scale, offset })), expected);
  }
});

const pixel = (depth, values) =>
  upload(generate({ width: 1, height: 1, channels: 4, depth, alpha: true }, (_x, _y, c) => values[c]));

it.each(some(20))('maps a picture’s white to white from %s to %s', async (from, depth) => {
  const [before, after] = [infoOf(from).white, infoOf(depth).white];
  const result = convertTo(pixel(from, [before, 0, before, before]), { depth });
  expect(result.alpha).toBe(true);
  expect([...(await read(result))]).toEqual([after, 0, after, after]);
});

it.each([
  ['u16', 51 * 257],
  ['f64', 0.2],
] as const)('scales only a picture’s colour, to %s', async (depth, alpha) => {
  const result = convertTo(pixel('u8', [1, 2, 3, 51]), { depth, scale: 2, offset: 1 });
  expect([...(await read(result))]).toEqual([3, 5, 7, alpha]);
});

it('compiles nothing as a slider passes 1', async () => {
  const volume = upload(
    generate({ width: 1, height: 1, slices: 2, channels: 1, depth: 'u8' }, (_, y) => y + 3),
  );
  expect([...(await read(convertTo(volume, { scale: 2 })))]).toEqual([6, 8]);
  const { pipelines } = context.stats();
  expect([...(await read(convertTo(volume, { scale: 1 })))]).toEqual([3, 4]);
  expect(context.stats().pipelines).toBe(pipelines);
  expect(() => convertTo(volume, { scale: NaN })).toThrow(failure('argument', /^convertTo: scale/));
});
