import { afterEach, expect, test, vi } from 'vitest';
import { encode, fromArray, load, read, toImageData } from 'wgcv';
import { context } from '../support/context.ts';
import { bytesOf, largestDifference, pattern, pixelsOf } from './pictures.ts';

const reopened = async (blob, options = {}) => read(await load(context, blob, options));

afterEach(() => vi.restoreAllMocks());

test('PNG and ImageData keep every byte, nearly transparent colour too', async () => {
  for (const pixels of [pixelsOf([130, 101, 73, 1]), pattern(65, 33)]) {
    const picture = await load(context, pixels);
    const results = Promise.all([encode(picture), toImageData(picture)]);
    picture.dispose();
    const [png, copy] = await results;
    expect(png.type).toBe('image/png');
    expect(largestDifference(await reopened(png), pixels.data)).toBe(0);
    expect(largestDifference(copy.data, pixels.data)).toBe(0);
  }
});

test.each([
  [undefined, [255, 127, 127, 255]],
  [
    [0, 0, 255],
    [128, 0, 127, 255],
  ],
  ['black', [128, 0, 0, 255]],
])('JPEG is flattened onto %j', async (background, expected) => {
  const picture = await load(context, pixelsOf([255, 0, 0, 128]));
  const jpeg = await encode(picture, { type: 'image/jpeg', quality: 1, background });
  expect(jpeg.type).toBe('image/jpeg');
  expect(largestDifference(await reopened(jpeg), expected)).toBeLessThan(3);
});

test.each(['image/png', 'image/jpeg'])('Display P3 survives %s', async (type) => {
  const picture = await load(context, pixelsOf([240, 0, 0, 255], 'display-p3'));
  const back = await reopened(await encode(picture, { type, quality: 1 }), { colorSpace: 'display-p3' });
  expect(largestDifference(back, [240, 0, 0, 255])).toBeLessThan(3);
  expect((await toImageData(picture)).colorSpace).toBe('display-p3');
});

test('never gives another type, or a blank file', async () => {
  const picture = await load(context, pattern(4, 4, true));
  await expect(encode(picture, { type: 'image/heic' })).rejects.toMatchObject({ code: 'encode' });
  await expect(encode(picture, { background: 'blurple' })).rejects.toMatchObject({ code: 'argument' });
  vi.spyOn(ImageBitmapRenderingContext.prototype, 'transferFromImageBitmap').mockReturnValue();
  await expect(encode(picture)).rejects.toMatchObject({ code: 'encode' });
});

test.each([
  ['image/png', 65535],
  ['image/jpeg', 65500],
  ['image/webp', 16383],
])('%s is whole up to %i pixels a side, and refused past that', async (type, longest) => {
  const strip = (width) => fromArray(context, new Uint8Array(width), { width, height: 1 });
  expect((await createImageBitmap(await encode(strip(longest), { type }))).width).toBe(longest);
  await expect(encode(strip(longest + 1), { type })).rejects.toMatchObject({ code: 'encode' });
});

test('reports progress up to 1, and can be aborted', async () => {
  const picture = await load(context, pattern(4, 4));
  const shares = [];
  await encode(picture, { onProgress: (done) => shares.push(done) });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
  await expect(encode(picture, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough');
});

test('toImageData shows one channel as grey', async () => {
  const image = fromArray(context, Uint8Array.of(10, 20), { width: 2, height: 1 });
  expect(bytesOf(await toImageData(image, { range: 'auto' }))).toEqual([0, 0, 0, 255, 255, 255, 255, 255]);
});

test('load, draw and encode work in a worker', async () => {
  const worker = new Worker(new URL('./round-trip.worker.ts', import.meta.url), { type: 'module' });
  const answer = new Promise<MessageEvent>((resolve) => {
    worker.addEventListener('message', resolve);
    worker.addEventListener('error', resolve);
  });
  expect((await answer).data).toEqual({ drawn: true, bytes: [130, 101, 73, 1] });
  worker.terminate();
});
