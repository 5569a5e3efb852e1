import { expect, it } from 'vitest';
import { fromArray, load, gaussianBlur, read } from 'wgcv';
import { ALL_CHANNELS, ALL_DEPTHS } from '../../src/core/format.ts';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, noise, upload } from '../support/host.ts';

it.each(ALL_DEPTHS)('reads %s back tight and exact at any width', async (depth) => {
  for (const channels of ALL_CHANNELS) {
    for (const width of [1, 3, 63, 64, 65]) {
      const input = noise({ width, height: 3, slices: 2, channels, depth });
      const image = upload(input);
      expect(await read(image)).toEqual(input.data);
      image.dispose();
    }
  }
});

it('moves large images, and lets the caller reuse the array at once', async () => {
  for (const on of [context, context, tiled]) {
    const input = noise({ width: 701, height: 500, channels: 3, depth: 'u8' });
    const data = input.data.slice();
    const image = upload({ ...input, data }, on);
    data.fill(0);
    expectClose(await download(image), input);
    image.dispose();
  }
});

it('reads into the caller’s array', async () => {
  const image = fromArray(context, new Uint8ClampedArray([9, 1, 2, 3]).subarray(1), { width: 3, height: 1 });
  const into = new Uint8Array(3);
  expect(await read(image, { into })).toBe(into);
  expect([...into]).toEqual([1, 2, 3]);
  await expect(read(image, { into: new Int8Array(3) })).rejects.toThrow(
    failure('argument', /Uint8Array\(3\), got Int8Array/),
  );
});

it('names a bad argument', async () => {
  const size = { width: 2, height: 2 };
  expect(() => fromArray(context, new Uint8Array(5), size)).toThrow(
    failure('argument', /^fromArray: data must be 4 values/),
  );
  expect(() => fromArray(context, [1, 2, 3, 4] as any, size)).toThrow(failure('argument', /Float64 array/));
  expect(() => fromArray(context, new Uint8Array(4), { ...size, alpha: true })).toThrow(
    failure('argument', /channels/),
  );
  expect(() => gaussianBlur(Promise.resolve() as any, { sigma: 1 })).toThrow(failure('argument', /await/));
  const volume = fromArray(context, new Uint8Array(8), { ...size, slices: 2 });
  expect(() => gaussianBlur(volume, { sigma: 1 })).toThrow(failure('unsupported', /slice/));
  await expect(read(undefined as any)).rejects.toThrow(
    failure('argument', /^read: image must be a GpuImage/),
  );
});

it('notices when a picture has no transparency', () => {
  const opaqueWith = (data) =>
    fromArray(context, data, { width: 2, height: 1, channels: 4, alpha: true }).opaque;
  expect(opaqueWith(Uint8Array.of(0, 0, 0, 255, 0, 0, 0, 255))).toBe(true);
  expect(opaqueWith(Uint8Array.of(0, 0, 0, 255, 255, 255, 255, 254))).toBe(false);
  expect(opaqueWith(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1))).toBe(true);
  expect(opaqueWith(Float32Array.of(0, 0, 0, NaN, 0, 0, 0, 1))).toBe(false);
});

it.runIf(typeof SharedArrayBuffer !== 'undefined').each([32, 33, 1024])(
  'takes shared memory, %i a side',
  async (side) => {
    const data = new Uint8Array(new SharedArrayBuffer(4 * side * side)).fill(7);
    const size = { width: side, height: side };
    const images = [
      fromArray(context, data, { ...size, channels: 4 }),
      await load(context, { data, ...size }),
    ];
    const into = new Uint8Array(new SharedArrayBuffer(data.length));
    for (const image of images) {
      expect((await read(image, { into: into.fill(0) })).every((value) => value === 7)).toBe(true);
      image.dispose();
    }
  },
);
