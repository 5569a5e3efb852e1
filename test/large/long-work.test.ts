import { expect, it, vi } from 'vitest';
import { add, bitwiseNot, equalizeHist, flip, gaussianBlur, keep, read, type GpuImage } from 'wgcv';
import { recipe } from '../../src/core/recipe.ts';
import { copyStep } from '../../src/plan/graph.ts';
import { MAX_COST } from '../../src/plan/commands.ts';
import { context, newContext, SMALL_BINDING } from '../support/context.ts';
import { download, expectClose, noise, upload } from '../support/host.ts';
import { repeat } from '../support/planning.ts';

const small = noise({ width: 64, height: 64, channels: 4, depth: 'u8' });
const SUBMITS = 16;

/** A copy that claims to be as costly as `SUBMITS` full submits. */
const costly = (image: GpuImage) =>
  recipe(image, { ...copyStep(image), cost: (SUBMITS * MAX_COST) / 64 ** 2 - 64 });

it('splits long work into submits, and reports progress that rises to 1', async () => {
  const gpu = await newContext();
  const { batch } = gpu.engine;
  const [spend, costs] = [batch.spend.bind(batch), new Map<number, number>()];
  vi.spyOn(batch, 'spend').mockImplementation((cost) => {
    spend(cost);
    costs.set(batch.submits, (costs.get(batch.submits) ?? 0) + cost);
  });
  const progress: number[] = [];
  const data = await read(costly(upload(small, gpu)), { onProgress: (done) => progress.push(done) });
  expect(data).toEqual(small.data);
  expect(progress.length).toBeGreaterThanOrEqual(SUBMITS / 2);
  expect(progress).toEqual([...new Set(progress)].toSorted((a, b) => a - b));
  expect(progress.at(-1)).toBe(1);
  expect(Math.max(...costs.values())).toBeLessThanOrEqual(MAX_COST);
  gpu.dispose();
});

it('stops on a signal in the middle of a job, frees its memory and goes on working', async () => {
  const gpu = await newContext();
  const source = upload(small, gpu);
  const { available } = gpu.engine.pool;
  const controller = new AbortController();
  const reason = new Error('cancelled');
  const reading = read(costly(source), {
    signal: controller.signal,
    onProgress: () => controller.abort(reason),
  });
  await expect(reading).rejects.toBe(reason);
  expect(gpu.stats().dispatches).toBeLessThan(SUBMITS / 2);
  await gpu.finish();
  expect(gpu.engine.pool.available).toBeGreaterThanOrEqual(available);
  expect(await read(costly(source))).toEqual(small.data);
  gpu.dispose();
});

it.each([
  ['maps', bitwiseNot],
  ['maps and filters', (image) => gaussianBlur(add(image, 1), { ksize: 3 })],
])('runs a recipe of %s 5000 steps deep', async (name, step: any) => {
  const flat = { width: 8, height: 8, channels: 1, depth: 'u16', data: new Uint16Array(64).fill(7) };
  const source = upload(flat);
  const [rounds, value] = name === 'maps' ? [5001, 65535 - 7] : [2500, 2507];
  expect(await read(repeat(rounds, step)(source))).toEqual(new Uint16Array(64).fill(value));
  source.dispose();
});

it.each([
  ['wrapped blurs', repeat(4, (image) => gaussianBlur(image, { ksize: 5, border: 'wrap' }))],
  ['wide wrapped blurs', repeat(2, (image) => gaussianBlur(image, { ksize: 15, border: 'wrap' }))],
  ['equalisations', repeat(5, (image) => equalizeHist(gaussianBlur(image, { ksize: 5 })))],
  [
    'a mirror image',
    (image) =>
      gaussianBlur(image, { ksize: 5 }).pipe((soft) => add(soft, flip(soft, { axis: 'horizontal' }))),
  ],
])('computes %s with no room for a third image', async (_, chain) => {
  const photo = noise({ width: 256, height: 512, channels: 4, depth: 'u8' });
  const memoryBudget = 2.75 * photo.data.length;
  const tight = await newContext({
    memoryBudget,
    limits: { maxStorageBufferBindingSize: 2 * SMALL_BINDING },
  });
  const source = upload(photo, context);
  expectClose(await download(keep(chain(upload(photo, tight)))), await download(chain(source)));
  expect(tight.stats().peakBytes).toBeLessThanOrEqual(memoryBudget);
  source.dispose();
  tight.dispose();
});
