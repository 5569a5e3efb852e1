import { expect, it, vi } from 'vitest';
import {
  cache,
  crop,
  equalizeHist,
  explain,
  gaussianBlur,
  keep,
  read,
  resize,
  threshold,
  warpAffine,
} from 'wgcv';
import { context, SMALL_BINDING, tiled } from '../support/context.ts';
import { download, expectClose, failure, noise, upload } from '../support/host.ts';

const photo = noise({ width: 301, height: 203, channels: 4, depth: 'u8' });

async function expectSameInTiles(recipe, input = photo) {
  const sources = [context, tiled].map((on) => upload(input, on));
  const [whole, inTiles] = await Promise.all(sources.map((source) => download(recipe(source))));
  expectClose(inTiles, whole);
  for (const source of sources) source.dispose();
}

const chain = (image) =>
  image
    .pipe(resize, { scale: 0.9, interpolation: 'linear' })
    .pipe(gaussianBlur, { sigma: 1.5 })
    .pipe(warpAffine, { matrix: [0.8, 0.6, -20, -0.6, 0.8, 90], border: 'wrap' })
    .pipe(equalizeHist);

it('gives the same bytes in tiles, and never binds more than the limit', async () => {
  await expectSameInTiles(chain);
  const source = upload(photo, tiled);
  const spy = vi.spyOn(tiled.device, 'createBindGroup');
  await read(chain(gaussianBlur(source, { ksize: 3 })));
  const resources = spy.mock.calls.flatMap(([{ entries }]) =>
    [...entries].map((entry): any => entry.resource),
  );
  spy.mockRestore();
  expect(resources.length).toBeGreaterThan(20);
  expect(Math.max(...resources.map(({ buffer, size }) => size ?? buffer.size))).toBeLessThanOrEqual(
    SMALL_BINDING,
  );
  source.dispose();
});

it('stores a step where the halo of a long chain outgrows a tile', () =>
  expectSameInTiles((image) =>
    Array.from({ length: 40 }).reduce((x: any) => gaussianBlur(x, { ksize: 5 }), image),
  ));

it('tiles caches and kept images', () =>
  expectSameInTiles((image) =>
    gaussianBlur(keep(gaussianBlur(cache(gaussianBlur(image, { ksize: 5 })), { ksize: 5 })), { ksize: 5 }),
  ));

it('tiles volumes', () =>
  expectSameInTiles(
    (volume) => threshold(volume, { thresh: 99 }),
    noise({ width: 70, height: 33, slices: 60, channels: 1, depth: 'u8' }),
  ));

it('computes only what a crop shows', () => {
  const source = upload(photo);
  const view = crop(gaussianBlur(gaussianBlur(source, { sigma: 1 }), { ksize: 5 }), {
    x: 100,
    y: 90,
    width: 20,
    height: 10,
  });
  const tiles = explain(view).map(({ tile }) => [tile.width, tile.height]);
  expect(tiles).toEqual([
    [26, 20],
    [26, 14],
    [20, 10],
  ]);
  source.dispose();
});

it('refuses a row that no binding holds', () => {
  const wide = noise({ width: 20000, height: 1, channels: 4, depth: 'u8' });
  expect(() => upload(wide, tiled)).toThrow(failure('limit', /row of 20000 pixels/));
});
