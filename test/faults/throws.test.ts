import { expect, it, vi } from 'vitest';
import { cache, convertTo, defineOp, filter2D, keep, read, threshold } from 'wgcv';
import { recipe } from '../../src/core/recipe.ts';
import { copyStep } from '../../src/plan/graph.ts';
import { expectNothingHeld, settled, testContext } from '../support/faults.ts';
import { noise, upload } from '../support/host.ts';
import { input, using } from './calls.ts';

const binary = (image, thresh = 99) => threshold(image, { thresh });
const above = (thresh) => input.data.map((value) => (value > thresh ? 255 : 0));
const mistake = new Error('a mistake');
const raise = () => {
  throw mistake;
};

const settledError = (call) => (async () => call())().catch((error) => error);

/** Runs `bad` between two good calls, in a warm context. */
async function amongGoodJobs(bad) {
  const context = await testContext();
  const image = upload(input, context);
  await read(binary(image));
  const calls = [() => read(binary(image, 50)), () => bad(image), () => read(binary(image, 200))];
  const pending = calls.map(settled);
  image.dispose();
  const [first, result, last] = await Promise.all(pending);
  expect([first, last]).toEqual([above(50), above(200)]);
  await expectNothingHeld(context);
  return result;
}

it('goes on after a throw in the middle of a plan', async () => {
  const planned = (image) => {
    const { step } = binary(image) as any;
    return read(binary(recipe(image, { ...step, inputs: { src: { image: binary(image), region: raise } } })));
  };
  expect(await amongGoodJobs(planned)).toBe(mistake);
});

it('passes on a throw from a later attempt at planning', async () => {
  const context = await testContext({ memoryBudget: 3.5 * 2 ** 16 });
  const image = upload(noise({ ...input, width: 256, height: 256 }), context);
  // The first attempt lacks memory, and asks only for the whole image.
  const region = (tile) => (tile.width < 256 || tile.height < 256 ? raise() : tile);
  const picky = (source) =>
    recipe(source, { ...copyStep(source), inputs: { src: { image: source, region } } });
  await expect(read(convertTo(picky(convertTo(image, { depth: 'f32' })), { depth: 'u8' }))).rejects.toBe(
    mistake,
  );
});

it('keeps the stack of an error that it names', async () => {
  const { stack, message } = await settledError(() => threshold(upload(input), { thresh: NaN }));
  expect(message).toMatch(/^threshold: thresh/);
  expect(stack).toContain('checkNumber');
});

it('goes on after onProgress throws', async () => {
  expect(await amongGoodJobs((image) => read(binary(image), { onProgress: raise }))).toBe(mistake);
});

it('goes on after a compile error', async () => {
  const broken = defineOp({
    name: 'broken',
    wgsl: 'fn pixel(color: vec4f, at: vec2i) -> vec4f { return nothing; }',
  });
  expect(await amongGoodJobs((image) => using(keep(broken(image)), read))).toBe('compile');
});

it('keeps an abort from the other readers of a cache', async () => {
  const context = await testContext();
  const image = upload(input, context);
  await read(binary(image));
  const cached = cache(binary(image));
  const controller = new AbortController();
  const aborted = settled(() => read(cached, { signal: controller.signal }));
  // It has to compile, so it is still running when the read has failed.
  const kept = keep(cached);
  controller.abort(mistake);
  expect([await aborted, await read(kept)]).toEqual([mistake, above(99)]);
});

it.each([
  ['GPUComputePassEncoder', 'dispatchWorkgroups'],
  ['GPUComputePassEncoder', 'end'],
  ['GPUCommandEncoder', 'beginComputePass'],
  ['GPUCommandEncoder', 'finish'],
  ['GPUQueue', 'writeBuffer'],
  ['GPUQueue', 'submit'],
])('fails a read, and goes on, when %s.%s throws', async (type, method) => {
  const context = await testContext();
  const image = upload(input, context);
  await read(binary(image));
  vi.spyOn(globalThis[type].prototype, method).mockImplementationOnce(raise);
  await expect(read(binary(image, 50))).rejects.toThrow(/a mistake/);
  expect(await using(image, () => read(binary(image)))).toEqual(above(99));
  await expectNothingHeld(context);
});

it('leaks nothing when an upload throws', async () => {
  const context = await testContext();
  vi.spyOn(GPUBuffer.prototype, 'getMappedRange').mockImplementationOnce(raise);
  expect(() => upload(noise({ ...input, width: 1024, height: 1024 }), context)).toThrow(mistake);
  const image = upload(input, context);
  const kernel = new Float32Array(71 * 71).fill(1);
  vi.spyOn(GPUQueue.prototype, 'writeBuffer').mockImplementationOnce(raise);
  await expect(using(image, () => read(filter2D(image, { kernel })))).rejects.toThrow(/a mistake/);
  await expectNothingHeld(context);
});

it('gives thresholds 50 and 200 their own results in one read', async () => {
  const both = (image) => read([binary(image, 50), binary(image, 200)]);
  expect(await amongGoodJobs(both)).toEqual([above(50), above(200)]);
});
