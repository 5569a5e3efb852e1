import { expect, it } from 'vitest';
import { fromArray, minMax, sum } from 'wgcv';
import { ALL_CHANNELS, ARITHMETIC_DEPTHS } from '../../src/core/format.ts';
import { context, tiled } from '../support/context.ts';
import { failure, generate, infoOf, noise, upload, uploadFramed } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const maskFor = (shape) => noise({ ...shape, channels: 1, depth: 'u8' }, 5, [0, 3]);
const floats = (...values) =>
  fromArray(context, new Float32Array(values), { width: values.length, height: 1 });

async function check(host, send, mask?) {
  const [image, options] = [send(host), { mask: mask && send(mask) }];
  const [sums, ends] = await Promise.all([sum(image, options), minMax(image, options)]);
  expect([sums.length, ends.min.length, ends.max.length]).toEqual(Array(3).fill(host.channels));
  for (let channel = 0; channel < host.channels; channel++) {
    let [total, min, max] = [0, Infinity, -Infinity];
    for (let pixel = 0; pixel < host.data.length / host.channels; pixel++) {
      if (mask?.data[pixel] === 0) continue;
      const value = host.data[pixel * host.channels + channel];
      [total, min, max] = [total + value, Math.min(min, value), Math.max(max, value)];
    }
    expect(Math.abs(sums[channel] - total)).toBeLessThanOrEqual(
      host.depth === 'f32' ? 1e-11 * Math.abs(total) : 0,
    );
    expect([ends.min[channel], ends.max[channel]]).toEqual([min, max]);
  }
}

const variants = ARITHMETIC_DEPTHS.flatMap((depth) => ALL_CHANNELS.map((channels) => ({ depth, channels })));

it.each(variants.filter((_, n) => FULL_MATRIX || n === 3 || n === 20))(
  '$depth × $channels',
  async (variant) => {
    for (const masked of [false, true]) {
      const run = (size, send) =>
        check(noise({ ...variant, ...size }), send, masked ? maskFor(size) : undefined);
      await run({ width: 1, height: 1 }, upload);
      await run({ width: 9, height: 5, slices: 3 }, upload);
      await run({ width: 67, height: 35 }, (host) => uploadFramed(host).image);
      await run({ width: 301, height: 230 }, (host) => uploadFramed(host, tiled).image);
    }
  },
);

it.each([
  ['i32', 'min'],
  ['i32', 'max'],
  ['u16', 'max'],
])('sums an image of the %s %s exactly', async (depth, end) => {
  const value = infoOf(depth)[end];
  const image = upload(generate({ width: 520, height: 260, channels: 1, depth }, () => value));
  expect(await sum(image)).toEqual([value * 520 * 260]);
  image.dispose();
});

it('sums floats as doubles would', async () => {
  const large = Math.fround(3e38);
  expect(await sum(floats(1e8, 1, -1e8))).toEqual([1]);
  expect(await sum(floats(large, large))).toEqual([2 * large]);
  expect(await sum(floats(-(2 ** -120), -(2 ** -121)))).toEqual([-3 * 2 ** -121]);
  expect(await sum(floats(1, -Infinity))).toEqual([-Infinity]);
  expect(await sum(floats(Infinity, -Infinity))).toEqual([NaN]);
  expect(await sum(floats(1, NaN))).toEqual([NaN]);
});

it('finds the ends of negative floats, and leaves NaN out', async () => {
  expect(await minMax(floats(-3, NaN, -2))).toEqual({ min: [-3], max: [-2] });
  expect(await minMax(floats(NaN))).toEqual({ min: [Infinity], max: [-Infinity] });
});

it('gives 0 and the empty range for an empty mask', async () => {
  const shape = { width: 3, height: 2, channels: 4, depth: 'u8' };
  const empty = generate({ ...shape, channels: 1 }, () => 0);
  await check(noise(shape), upload, empty);
});

it.each([sum, minMax])('waits once, and pins its input', async (statistic) => {
  const image = floats(1, 2);
  const expected = await statistic(image);
  const { waits } = context.stats();
  const result = statistic(image);
  image.dispose();
  expect(await result).toEqual(expected);
  expect(context.stats().waits).toBe(waits + 1);
});

it('refuses f64 and a mask of another size', async () => {
  const doubles = upload(noise({ width: 2, height: 2, channels: 1, depth: 'f64' }));
  const mask = upload(maskFor({ width: 2, height: 2 }));
  await expect(sum(doubles)).rejects.toThrow(failure('unsupported', /^sum: /));
  await expect(minMax(floats(1), { mask })).rejects.toThrow(failure('argument', /^minMax: mask/));
});
