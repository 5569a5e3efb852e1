import { expect, it, vi } from 'vitest';
import { add, bitwiseNot, fromBuffer, keep, read, sum, threshold, toBuffer, warmUp } from 'wgcv';
import { recipe } from '../../src/core/recipe.ts';
import { MAX_COST } from '../../src/plan/commands.ts';
import { copyStep } from '../../src/plan/graph.ts';
import { expectNothingHeld, settled, testContext } from '../support/faults.ts';
import { failure, noise, upload } from '../support/host.ts';

const input = noise({ width: 64, height: 64, channels: 1, depth: 'u8' }, 1, [0, 200]);

/** Holds back the compiling of pipelines until the function that it gives is called. */
function stallCompiler({ device }) {
  const compile = device.createComputePipelineAsync.bind(device);
  let resume;
  const stalled = new Promise((resolve) => (resume = resolve));
  vi.spyOn(device, 'createComputePipelineAsync').mockImplementation((descriptor) =>
    stalled.then(() => compile(descriptor)),
  );
  return resume;
}

it('lets a read go ahead of a cold compile, unless it depends on it', async () => {
  const context = await testContext();
  const image = upload(input, context);
  await warmUp(add(image, 1));
  const resume = stallCompiler(context);
  const cold = keep(bitwiseNot(image));
  const dependent = read(add(cold, 0));
  expect(await read(add(image, 1))).toEqual(input.data.map((value) => value + 1));
  resume();
  expect(await dependent).toEqual(input.data.map((value) => 255 - value));
});

it('lets a read go ahead of a long one', async () => {
  const context = await testContext();
  const image = upload(input, context);
  const long = recipe(image, { ...copyStep(image), cost: (64 * MAX_COST) / 64 ** 2 });
  await Promise.all([warmUp(long), warmUp(add(image, 1))]);
  const ended: string[] = [];
  await Promise.all([
    read(long).then(() => ended.push('long')),
    read(add(image, 1)).then(() => ended.push('short')),
  ]);
  expect(ended).toEqual(['short', 'long']);
});

it('rejects a waiting read as soon as it is aborted', async () => {
  const context = await testContext();
  const image = upload(input, context);
  const resume = stallCompiler(context);
  const cold = keep(bitwiseNot(image));
  const controller = new AbortController();
  const { signal } = controller;
  const reads = [read(cold, { signal }), read(add(image, 1), { signal })].map((call) => settled(() => call));
  controller.abort('enough');
  expect(await Promise.all(reads)).toEqual(['enough', 'enough']);
  resume();
  for (const each of [image, cold]) each.dispose();
  await expectNothingHeld(context);
});

it('keeps the order of calls on the caller’s own buffer', async () => {
  const context = await testContext();
  const image = upload(input, context);
  const into = await toBuffer(image);
  const wrapped = fromBuffer(context, into, { width: 64, height: 64, depth: 'u8' });
  const resume = stallCompiler(context);
  const before = read(bitwiseNot(wrapped));
  const writes = [
    toBuffer(threshold(image, { thresh: 9 }), { into }),
    toBuffer(upload(noise(input, 2), context), { into }),
  ];
  resume();
  await Promise.all(writes);
  expect([await before, await read(wrapped)]).toEqual([
    input.data.map((value) => 255 - value),
    noise(input, 2).data,
  ]);
});

it('reports a bad argument to a statistic as it does to read, by rejecting', async () => {
  const calls = [sum(5 as any), read(5 as any), sum(upload(input), { typo: 1 } as any)];
  for (const call of calls) await expect(call).rejects.toThrow(failure('argument', /^(sum|read): /));
});

it('keeps the memory that a long read will download through from the calls that go ahead of it', async () => {
  const context = await testContext({ memoryBudget: 16 * input.data.length });
  const image = upload(input, context);
  const long = recipe(image, { ...copyStep(image), cost: (4 * MAX_COST) / 64 ** 2 });
  await warmUp(long);
  const reading = read(long);
  expect(() => Array.from({ length: 20 }, () => upload(input, context))).toThrow(failure('memory'));
  expect(await reading).toEqual(input.data);
});
