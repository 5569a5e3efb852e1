import { afterEach, expect, it } from 'vitest';
import { cache, convertTo, explain, gaussianBlur, keep, read, threshold } from 'wgcv';
import { newContext } from '../support/context.ts';
import { failure, noise, upload } from '../support/host.ts';

const input = noise({ width: 128, height: 128, channels: 4, depth: 'u8' });
const BYTES = input.data.length;
const blur = (image) => gaussianBlur(image, { sigma: 1 });

let gpu;
afterEach(() => gpu.dispose());

it('moves a slider without compiling, allocating or redoing a cached blur', async () => {
  gpu = await newContext();
  const smooth = cache(blur(upload(input, gpu)));
  const edited = (scale) => convertTo(smooth, { scale, offset: 1 });
  await read(edited(0.5));
  const before = gpu.stats();
  for (let step = 0; step < 20; step++) await read(edited(0.6 + step / 9));
  expect(gpu.stats()).toMatchObject({
    pipelines: before.pipelines,
    buffersCreated: before.buffersCreated,
    dispatches: before.dispatches + 20,
  });
});

it('moves a blur’s sigma without compiling', async () => {
  gpu = await newContext();
  const image = upload(input, gpu);
  await read(blur(image));
  const { pipelines } = gpu.stats();
  for (const sigma of [0.3, 0.7, 2, 9]) await read(gaussianBlur(image, { sigma }));
  expect(gpu.stats().pipelines).toBe(pipelines);
});

it('reuses temporaries along a chain', async () => {
  gpu = await newContext();
  let image = upload(input, gpu);
  for (let step = 0; step < 30; step++) image = gaussianBlur(image, { ksize: 5 });
  keep(image);
  await gpu.finish();
  expect(gpu.stats().peakBytes).toBe(3 * BYTES);
});

it('counts live bytes, and frees them on dispose', async () => {
  gpu = await newContext();
  const image = upload(input, gpu);
  const kept = keep(blur(image));
  await gpu.finish();
  expect(gpu.stats().liveBytes).toBe(2 * BYTES);
  image.dispose();
  image.dispose();
  expect(gpu.stats().liveBytes).toBe(BYTES);
  kept[Symbol.dispose]();
  expect([kept.disposed, gpu.stats().liveBytes]).toEqual([true, 0]);
});

it('finishes work asked for before a dispose, and refuses later work', async () => {
  gpu = await newContext();
  const expected = await read(blur(upload(input, gpu)));
  const image = upload(input, gpu);
  const recipe = blur(image);
  const [pending, kept] = [read(recipe), keep(recipe)];
  image.dispose();
  upload(noise(input, 7), gpu);
  expect(await pending).toEqual(expected);
  expect(await read(kept)).toEqual(expected);
  await expect(read(recipe)).rejects.toThrow(failure('disposed', /^read: .*keep/));
});

it('shrinks tiles to fit the budget', async () => {
  const roomy = await newContext();
  const recipe = (on) => blur(blur(upload(input, on)));
  const expected = await read(recipe(roomy));
  roomy.dispose();
  gpu = await newContext({ memoryBudget: 3.2 * BYTES });
  const tight = recipe(gpu);
  expect(explain(tight).length).toBeGreaterThan(4);
  expect(await read(tight)).toEqual(expected);
  expect(gpu.stats().peakBytes).toBeLessThanOrEqual(3.2 * BYTES);
});

it('drops caches for room, then fails with memory and stays usable', async () => {
  gpu = await newContext({ memoryBudget: 3.5 * BYTES });
  const image = upload(input, gpu);
  const cached = cache(threshold(image, { thresh: 9 }));
  const expected = await read(cached);
  expect(explain(cached)).toEqual([]);
  const others = [upload(input, gpu), upload(input, gpu)];
  expect(() => upload(input, gpu)).toThrow(failure('memory', /^fromArray: .*memoryBudget/));
  const failed = keep(cached);
  await expect(read(failed)).rejects.toThrow(failure('memory'));
  for (const other of others) other.dispose();
  expect(explain(cached)).toHaveLength(1);
  expect(await read(cached)).toEqual(expected);
});

it('lets concurrent reads take turns when they do not fit together', async () => {
  gpu = await newContext({ memoryBudget: 3.5 * BYTES });
  const image = upload(input, gpu);
  const levels = [10, 60, 110, 160, 210];
  const results = await Promise.all(levels.map((thresh) => read(threshold(image, { thresh }))));
  expect(results).toEqual(levels.map((thresh) => input.data.map((value) => (value > thresh ? 255 : 0))));
});

it('uses the latest caches of a history that is longer than the budget holds', async () => {
  gpu = await newContext({ memoryBudget: 17.5 * BYTES });
  let history = upload(input, gpu);
  for (let step = 0; step < 30; step++) history = cache(blur(history));
  const frame = (scale) => read(convertTo(history, { scale }));
  const first = await frame(0.5);
  const { dispatches } = gpu.stats();
  for (const scale of [0.6, 0.7]) await frame(scale);
  expect(await frame(0.5)).toEqual(first);
  expect(gpu.stats().dispatches - dispatches).toBe(3);
  history = cache(blur(history));
  await frame(1.1);
  expect(explain(history)).toEqual([]);
});
