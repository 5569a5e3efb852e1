import { expect, it, vi } from 'vitest';
import {
  cache,
  fromBuffer,
  gaussianBlur,
  keep,
  profile,
  read,
  runKernel,
  sum,
  threshold,
  toBuffer,
  warmUp,
} from 'wgcv';
import { expectNothingHeld, failAllocation, settled, testContext } from '../support/faults.ts';
import { failure, noise, upload } from '../support/host.ts';
import { RUNTIME } from '../support/platform.ts';
import { input, survivesFaults, using } from './calls.ts';

const binary = (image, thresh = 99) => threshold(image, { thresh });
const expected = input.data.map((value) => (value > 99 ? 255 : 0));
const COPY = `#include <wgcv>
@compute fn main(@builtin(global_invocation_id) id: vec3u) { dst_store3(vec3i(id), src_load3(vec3i(id))); }`;
const copy = (src, source = COPY) =>
  runKernel(src.context, { source, args: { src, dst: { like: src } }, global: [20, 10] });

survivesFaults({
  read: (image) => read(gaussianBlur(image, { sigma: 2 })),
  keep: (image) => using(keep(binary(image)), read),
  cache: (image) => using(cache(binary(image)), read),
  sum: (image) => sum(image),
  profile: async (image) => (await profile(binary(image))).length,
  runKernel: async (image) => using((await copy(image)).outputs.dst, read),
  async toBuffer(image) {
    const buffer = await toBuffer(image);
    return using(fromBuffer(image.context, buffer, { width: 20, height: 10, depth: 'u8' }), read);
  },
});

// Firefox tells of a loss only later, and until then nothing fails but reading pixels back.
it.skipIf(RUNTIME === 'firefox')('rejects finish and warmUp when the device is lost', async () => {
  const context = await testContext({ ownDevice: true });
  const pending = [context.finish(), warmUp(binary(upload(input, context)))];
  context.device.destroy();
  expect(await Promise.all(pending.map((call) => settled(() => call)))).toEqual(['lost', 'lost']);
});

it.each(['throwing', 'late'] as const)('fails a large upload with memory: %s', async (how) => {
  const large = noise({ ...input, width: 1024, height: 1024 });
  const context = await testContext();
  failAllocation(context.device, how, 1);
  expect(await settled(() => using(upload(large, context), read))).toBe('memory');
  await expectNothingHeld(context);
});

it.each([
  ['throwing', 'compiling'],
  ['throwing', 'warm'],
  ['late', 'compiling'],
  ['late', 'warm'],
] as const)('runs a keep again that the device refused, and spares the rest: %s, %s', async (how, state) => {
  const context = await testContext();
  const image = upload(input, context);
  if (state === 'warm') await warmUp(binary(image));
  keep(image).dispose();
  await context.finish();
  const earlier = keep(image);
  const fault = failAllocation(context.device, how);
  const failed = keep(binary(image));
  const derived = keep(failed);
  const later = keep(binary(image));
  image.dispose();
  await context.finish();
  const images = [earlier, failed, derived, later];
  const results = await Promise.all(images.map((each) => settled(() => read(each))));
  expect([fault.struck, ...results]).toEqual([true, input.data, expected, expected, expected]);
  for (const each of images) each.dispose();
  await expectNothingHeld(context);
});

it('spares an upload that is made beside a failed job', async () => {
  const context = await testContext();
  const image = upload(input, context);
  await warmUp(binary(image));
  failAllocation(context.device, 'late');
  const pending = settled(() => read(binary(image)));
  const other = upload(input, context);
  expect([await pending, await read(other)]).toEqual(['memory', input.data]);
});

it.each(['throwing', 'late'] as const)('never caches a failed result: %s', async (how) => {
  const context = await testContext();
  const cached = cache(binary(upload(input, context)));
  failAllocation(context.device, how);
  await expect(read(cached)).rejects.toThrow(failure('memory'));
  expect(await read(cached)).toEqual(expected);
});

it('holds up neither a read nor a dispose for a kernel’s download', async () => {
  const context = await testContext();
  vi.spyOn(globalThis, 'fetch').mockReturnValue(new Promise(() => {}));
  const image = upload(input, context);
  const pending = settled(() => copy(image, new URL('blob:stalled') as any));
  expect(await read(image)).toEqual(input.data);
  context.dispose();
  expect(await pending).toBe('disposed');
});
