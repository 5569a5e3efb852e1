import { expect, it } from 'vitest';
import { countNonZero, meanStdDev, minMaxLoc, moments, norm } from 'wgcv';
import { ARITHMETIC_DEPTHS } from '../../src/core/format.ts';
import { context, tiled } from '../support/context.ts';
import { generate, noise, upload, uploadFramed } from '../support/host.ts';
import { toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const row = (depth, values) =>
  upload(generate({ width: values.length, height: 1, channels: 1, depth }, (x) => values[x]));
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const expectNear = (got, wanted, share = 1e-10, label = '') =>
  expect(Math.abs(got - wanted), `${label} ${got}, not ${wanted}`).toBeLessThanOrEqual(
    share * Math.abs(wanted),
  );

async function check(host, send, mask?) {
  const { channels, width, height, slices } = host;
  const [image, options] = [send(host), { mask: mask && send(mask) }];
  const all = Array.from<number>(host.data);
  const chosen = (index) => mask?.data[Math.floor(index / channels)] !== 0;
  const { mean, stdDev } = await meanStdDev(image, options);
  for (let channel = 0; channel < channels; channel++) {
    const own = all.filter((_, index) => chosen(index) && index % channels === channel);
    const centre = total(own) / own.length;
    expectNear(mean[channel], centre);
    expectNear(stdDev[channel], Math.sqrt(total(own.map((value) => (value - centre) ** 2)) / own.length));
  }
  const values = all.filter((_, index) => chosen(index));
  const [min, max] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  expectNear(await norm(image, options), Math.sqrt(total(values.map((value) => value ** 2))));
  expectNear(await norm(image, { ...options, type: 'l1' }), total(values.map(Math.abs)));
  expect(await norm(image, { ...options, type: 'inf' })).toBe(Math.max(max, -min));
  if (channels > 1) return;
  expect(await countNonZero(image, options)).toBe(values.filter(Boolean).length);
  const [minLoc, maxLoc] = [min, max].map((end) => {
    const at = all.findIndex((value, index) => value === end && chosen(index));
    return {
      x: at % width,
      y: Math.floor(at / width) % height,
      z: slices && Math.floor(at / width / height),
    };
  });
  expect(await minMaxLoc(image, options)).toEqual({ min, max, minLoc, maxLoc });
}

const variants = [
  { depth: 'f32', channels: 1, masked: true },
  ...ARITHMETIC_DEPTHS.map((depth, n) => ({ depth, channels: 1, masked: n % 2 === 0 })),
  { depth: 'u8', channels: 4, masked: false },
  { depth: 'i32', channels: 2, masked: false },
  { depth: 'f32', channels: 3, masked: false },
];

it.each(variants.slice(0, FULL_MATRIX ? undefined : 1))(
  '$depth × $channels, masked: $masked',
  async ({ masked, ...format }) => {
    const run = (size, send) =>
      check(
        noise({ ...format, ...size }),
        send,
        masked ? noise({ ...size, channels: 1, depth: 'u8' }, 5, [0, 3]) : undefined,
      );
    await run({ width: 9, height: 5, slices: 3 }, upload);
    await run({ width: 301, height: 230 }, (host) => uploadFramed(host, tiled).image);
  },
);

it.each([
  ['f32', 2 ** 24 - 2, 1],
  ['f32', 2 ** 126, 2 ** 104],
  ['f32', 2 ** -100, 2 ** -123],
  ['i32', -(2 ** 31) + 1, 1],
])('loses nothing in %s about a mean of %d', async (depth, mean, step) => {
  const image = row(
    depth,
    Array.from({ length: 1000 }, (_, x) => mean + (x % 2 ? step : -step)),
  );
  expect(await meanStdDev(image)).toEqual({ mean: [mean], stdDev: [step] });
});

it.runIf(FULL_MATRIX)('handles extremes, NaN and empty masks', async () => {
  expect(await norm(row('i32', [-(2 ** 31)]), { type: 'l1' })).toBe(2 ** 31);
  expect(await norm(row('f32', [1, -Infinity]))).toBe(Infinity);
  const odd = row('f32', [NaN, 0, -0, 1e-40]);
  expect(await countNonZero(odd)).toBe(2);
  expect(await minMaxLoc(odd)).toMatchObject({ minLoc: { x: 1 }, maxLoc: { x: 3 } });
  expect(await meanStdDev(odd)).toEqual({ mean: [NaN], stdDev: [NaN] });
  const mask = row('u8', [0, 0, 0, 0]);
  expect(await meanStdDev(odd, { mask })).toEqual({ mean: [0], stdDev: [0] });
  expect(await norm(odd, { mask, type: 'inf' })).toBe(0);
  expect(await minMaxLoc(odd, { mask })).toMatchObject({ min: Infinity, minLoc: { x: -1, y: -1 } });
  expect(Object.values(await moments(odd, { mask }))).toEqual(Array(24).fill(0));
});

async function checkMoments(host, image, options = {}, weights = host) {
  const mat = toMat(weights);
  const expected = cv.moments(mat, 'binary' in options);
  mat.delete();
  const result = await moments(image, options);
  expect(Object.keys(result).toSorted()).toEqual(Object.keys(expected).toSorted());
  for (const name in result) expectNear(result[name], expected[name], 1e-5, name);
}

const wedge = (shape) => generate({ channels: 1, ...shape }, (x, y) => (x > 2 * y ? (x * y) % 251 : 0));

it.each(FULL_MATRIX ? ['u8', 'i16', 'f32'] : ['u8'])('gives OpenCV’s moments of %s', async (depth) => {
  const host = wedge({ depth, width: 401, height: 230 });
  await checkMoments(host, uploadFramed(host, tiled).image);
});

it.runIf(FULL_MATRIX)('gives binary moments through a mask', async () => {
  const mask = wedge({ depth: 'u8', width: 67, height: 35 });
  const host = noise(mask, 1, [1, 200]);
  await checkMoments(host, upload(host), { binary: true, mask: upload(mask) }, mask);
});

it.runIf(FULL_MATRIX)('keeps moments accurate on 12 MP, for a far speck too', async () => {
  const host = wedge({ depth: 'u8', width: 4000, height: 3000 });
  const large = upload(host);
  await checkMoments(host, large);
  large.dispose();
  host.data.fill(0).set([200, 0, 0, 100], 2990 * 4000 + 3990);
  const speck = upload(host);
  expect(await moments(speck)).toMatchObject({ m00: 300, m10: 300 * 3991, mu20: 600, mu30: 600, mu02: 0 });
  speck.dispose();
});

it
  .runIf(FULL_MATRIX)
  .each([minMaxLoc, meanStdDev, countNonZero, norm, moments].map((op) => [op.definition.name, op]))(
  '%s waits once',
  async (_, op: any) => {
    const image = row('f32', [1, 2, 3]);
    const { waits } = context.stats();
    await op(image);
    expect(context.stats().waits - waits).toBe(1);
  },
);
