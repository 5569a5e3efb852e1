import { expect, it, vi } from 'vitest';
import { add, addWeighted, defineOp, keep, read, resize, threshold } from 'wgcv';
import { expectNothingHeld, failAllocation, settled, testContext } from '../support/faults.ts';
import { failure, noise, upload } from '../support/host.ts';

const input = noise({ width: 64, height: 64, channels: 4, depth: 'u8' }, 1, [0, 200]);
const BYTES = input.data.length;
const brighter = (by) => input.data.map((value) => value + by);

/** One round of the manual's loop. */
function step(previous, op = (image) => add(image, 1)) {
  const next = keep(op(previous));
  previous.dispose();
  return next;
}

it('throws at once for work that can never fit, and leaves its input alone', async () => {
  const context = await testContext({ memoryBudget: 8 * BYTES });
  const previous = upload(input, context);
  expect(() => step(previous, (image) => resize(image, { scale: 80 }))).toThrow(failure('memory', /^keep: /));
  expect(await read(previous)).toEqual(input.data);
  previous.dispose();
  await expectNothingHeld(context);
});

it.each(['cold', 'warm'])('loses nothing when the budget is full for a moment: %s', async (state) => {
  const context = await testContext({ memoryBudget: 4 * BYTES });
  let trail = upload(input, context);
  if (state === 'warm') await read(add(trail, 1));
  const others = [1, 2, 3].map(() => upload(input, context));
  trail = step(trail);
  await expect(read(trail)).rejects.toThrow(failure('memory'));
  // A chain of results that do not exist yet must not grow.
  expect(() => step(trail)).toThrow(failure('memory'));
  for (const other of others) other.dispose();
  trail = step(trail);
  expect(await read(trail)).toEqual(brighter(2));
  trail.dispose();
  await expectNothingHeld(context);
});

it('lets go of its inputs when a result that failed is disposed', async () => {
  const context = await testContext({ memoryBudget: 2 * BYTES });
  const [first, other] = [upload(input, context), upload(input, context)];
  step(first).dispose();
  other.dispose();
  await expectNothingHeld(context);
});

it.each(['throwing', 'late'] as const)(
  'loses nothing when the device refuses its memory: %s',
  async (how) => {
    const context = await testContext();
    const previous = upload(input, context);
    const taken = keep(add(previous, 1));
    await context.finish();
    const fault = failAllocation(context.device, how);
    const next = step(previous);
    await context.finish();
    expect([fault.struck, await read(next)]).toEqual([true, brighter(1)]);
    for (const image of [next, taken]) image.dispose();
    await expectNothingHeld(context);
  },
);

it('throws for an input that is known to have failed', async () => {
  const context = await testContext();
  const previous = upload(input, context);
  failAllocation(context.device, 'late');
  const frame = upload(input, context);
  await context.finish();
  expect(() => step(previous, (image) => add(image, frame))).toThrow(failure('memory'));
  expect(await read(previous)).toEqual(input.data);
});

it('runs a burst of 100 frames in a budget of 30, before its kernel has compiled', async () => {
  const context = await testContext({ memoryBudget: 30 * BYTES });
  const burst = () => {
    let trail = upload(input, context);
    for (let index = 0; index < 100; index++) {
      const frame = upload(noise(input, index + 2), context);
      trail = step(trail, (image) => addWeighted(image, frame, { weights: [0.75, 0.25] }));
      frame.dispose();
    }
    return read(trail).finally(() => trail.dispose());
  };
  const cold = await burst();
  expect(cold).toEqual(await burst());
  await expectNothingHeld(context);
});

it('holds only a few frames in a warm burst', async () => {
  const context = await testContext();
  let trail = upload(input, context);
  await read(add(trail, 1));
  for (let index = 0; index < 50; index++) trail = step(trail);
  expect(context.stats().peakBytes).toBeLessThanOrEqual(5 * BYTES);
  expect(await read(trail)).toEqual(brighter(50));
});

it('reports a mistake in a kernel that it had to compile in a hurry', async () => {
  const context = await testContext({ memoryBudget: 6 * BYTES });
  const broken = defineOp({ name: 'broken', wgsl: 'fn pixel(c: vec4f, at: vec2i) -> vec4f { return no; }' });
  context.device.addEventListener('uncapturederror', (event) => event.preventDefault());
  const kept = keep(broken(upload(input, context)));
  const others = [1, 2, 3, 4].map(() => upload(input, context));
  expect(() => upload(input, context)).toThrow(failure('memory'));
  for (const other of others.splice(1)) other.dispose();
  expect(await settled(() => read(kept))).toBe('compile');
  expect(await read(others[0])).toEqual(input.data);
});

it('does not blame an old shortage for a later mistake', async () => {
  const context = await testContext();
  const image = upload(input, context);
  const call = () => settled(() => read(threshold(image, { thresh: 9 })));
  await context.finish();
  const fault = failAllocation(context.device, 'late');
  expect(await call()).toBe('memory');
  fault.restore();
  // oxlint-disable-next-line unbound-method -- it is applied to its own object
  const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  vi.spyOn(GPUComputePassEncoder.prototype, 'dispatchWorkgroups').mockImplementationOnce(function (
    this: unknown,
  ) {
    dispatchWorkgroups.call(this, 2 ** 20);
  });
  expect(await call()).toBe('internal');
});
