import { expect, it } from 'vitest';
import { fill, read, slice } from 'wgcv';
import { ALL_DEPTHS, saturate } from '../../src/core/format.ts';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';

const formats = ALL_DEPTHS.map((depth, index) => ({ depth, channels: (((index + 2) % 4) + 1) as any }));

it.each(formats)('fills $depth × $channels with saturated values', async (format) => {
  const value = [-1e10, 2.5, 0.1, 70000].slice(0, format.channels);
  const shape = { ...format, width: 131, height: 67, slices: 3 };
  const expected = generate(shape, (_x, _y, channel) => saturate(value[channel], format.depth));
  expectClose(await download(fill(tiled, { ...shape, value })), expected);
});

it('fills a picture opaquely from a colour, and refuses a value that does not match', async () => {
  const shape = { width: 1, height: 1, channels: 4, alpha: true } as const;
  expect([...(await read(fill(context, { ...shape, value: [1, 2, 3] })))]).toEqual([1, 2, 3, 255]);
  expect(() => fill(context, { ...shape, value: [1, 2] })).toThrow(failure('argument', /^fill: value/));
  expect(() => fill(context, { ...shape, channels: 3 })).toThrow(failure('argument', /4 with alpha/));
});

it.each(formats)('slices a banded $depth × $channels volume along each axis', async (format) => {
  const [width, height, slices, index] = [67, 45, 21, 13];
  const host = noise({ ...format, width, height, slices });
  const at = (x, y, z, channel) => host.data[((z * height + y) * width + x) * format.channels + channel];
  const planes = {
    x: generate({ ...format, width: height, height: slices }, (y, z, channel) => at(index, y, z, channel)),
    y: generate({ ...format, width, height: slices }, (x, z, channel) => at(x, index, z, channel)),
    z: generate({ ...format, width, height }, (x, y, channel) => at(x, y, index, channel)),
  };
  const volume = upload(host, tiled);
  for (const axis of ['x', 'y', 'z'] as const) {
    expectClose(await download(slice(volume, { index, axis })), planes[axis], {}, axis);
  }
  expect(() => slice(volume, { index: slices })).toThrow(failure('argument', /at most 20 along z/));
  volume.dispose();
});
