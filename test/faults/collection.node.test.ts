import { expect, it, vi } from 'vitest';
import { cache, crop, keep, read, threshold } from 'wgcv';
import { newContext } from '../support/context.ts';
import { testContext } from '../support/faults.ts';
import { upload } from '../support/host.ts';
import { requireInNode } from '../support/platform.ts';
import { input, using } from './calls.ts';

const v8 = requireInNode('node:v8');
v8.setFlagsFromString('--expose-gc');
const collect = requireInNode('node:vm').runInNewContext('gc');

it('frees forgotten images and caches, but not the inputs of a recipe in use', async () => {
  const context = await testContext();
  const remembered = threshold(upload(input, context), { thresh: 99 });
  const { liveBytes } = context.stats();
  const expected = await read([cache(remembered), keep(remembered), upload(input, context)]);
  expect(context.engine.pool.droppable.size).toBe(1);
  await vi.waitFor(() => {
    collect();
    expect([context.stats().liveBytes, context.engine.pool.droppable.size]).toEqual([liveBytes, 0]);
  }, 20_000);
  expect(await read(remembered)).toEqual(expected[0]);
});

it('keeps no objects on the host for frames that are done', async () => {
  const context = await testContext();
  const countsAfter = async (from, to) => {
    for (let frame = from; frame < to; frame++) {
      const area = { x: 0, y: 0, width: 1 + (frame % 20), height: 1 + (Math.floor(frame / 20) % 10) };
      await using(upload(input, context), (image) =>
        read(threshold(crop(image, area), { thresh: frame / 9 })),
      );
    }
    return v8.queryObjects(Object, { format: 'count' });
  };
  const before = await countsAfter(0, 200);
  // One object a frame would be 1000.
  expect((await countsAfter(200, 1200)) - before).toBeLessThan(500);
});

it.each(['disposed', 'forgotten'])('collects %s contexts on a device that lives on', async (fate) => {
  const made = async () => {
    const context = await newContext();
    await read(upload(input, context));
    if (fate === 'disposed') context.dispose();
    return new WeakRef(context.engine);
  };
  const engines = [];
  for (let count = 0; count < 200; count++) engines.push(await made());
  await vi.waitFor(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    collect();
    expect(engines.filter((engine) => engine.deref()).length).toBeLessThan(2);
  }, 20_000);
});
