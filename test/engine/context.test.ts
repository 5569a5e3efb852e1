import { afterEach, expect, it, vi } from 'vitest';
import {
  createContext,
  explain,
  fromArray,
  gaussianBlur,
  isSupported,
  keep,
  profile,
  read,
  warmUp,
} from 'wgcv';
import { ops } from 'wgcv/registry';
import { DeviceManager, MAX_PIPELINES } from '../../src/gpu/device-manager.ts';
import { context, newContext } from '../support/context.ts';
import { failure, noise, upload } from '../support/host.ts';
import { gpu } from '../support/platform.ts';

afterEach(() => vi.unstubAllGlobals());

const input = noise({ width: 20, height: 10, channels: 1, depth: 'u8' });
const answering = (requestAdapter): any => ({ gpu: { requestAdapter } });

it('says why it cannot start', async () => {
  await expect(createContext(answering(async () => null))).rejects.toThrow(
    failure('unavailable', /no adapter/),
  );
  const throwing = answering(() => Promise.reject(new Error('blocked by policy')));
  await expect(createContext(throwing)).rejects.toThrow(failure('unavailable', /blocked by policy/));
  vi.stubGlobal('navigator', {});
  await expect(createContext()).rejects.toThrow(failure('unavailable', /navigator\.gpu/));
  expect(await isSupported()).toBe(false);
  vi.stubGlobal('navigator', { gpu });
  expect(await isSupported()).toBe(true);
});

it('takes an empty list wherever it takes a list of images', async () => {
  expect([await read([]), keep([]), explain([]), await profile([])]).toEqual([[], [], [], []]);
  await expect(warmUp([])).resolves.toBeUndefined();
});

it('starts when only the second request finds an adapter', async () => {
  const late = vi.fn(() => gpu.requestAdapter()).mockResolvedValueOnce(null);
  const started = await createContext(answering(late));
  expect(await read(upload(input, started))).toEqual(input.data);
  started.dispose();
});

it('starts on a GPU that offers only compatibility mode', async () => {
  const old = async (options) =>
    options.featureLevel === 'compatibility' ? gpu.requestAdapter(options) : null;
  const started = await createContext(answering(old));
  expect(await read(gaussianBlur(upload(input, started), { ksize: 3 }))).toEqual(
    await read(gaussianBlur(upload(input), { ksize: 3 })),
  );
  started.dispose();
});

it('rejects a pending read when the device is lost', async () => {
  const own = await createContext({ gpu });
  const pending = read(upload(input, own));
  own.device.destroy();
  await expect(pending).rejects.toThrow(failure('lost'));
  expect(await own.lost).toEqual(failure('lost'));
  expect(() => upload(input, own)).toThrow(failure('lost'));
});

it('leaves a caller’s device alive when disposed', async () => {
  const guest = await newContext();
  const image = upload(input, guest);
  guest.dispose();
  await expect(read(image)).rejects.toThrow(failure('disposed', /context/));
  expect(await read(upload(input))).toEqual(input.data);
});

it('checks its options', async () => {
  await expect(newContext({ budget: 1 })).rejects.toThrow(failure('argument', /unknown option 'budget'/));
  await expect(newContext({ limits: { maxPixels: 1 } })).rejects.toThrow(failure('argument', /maxPixels/));
});

it.each([true, false])('compiles ahead, and times passes (timestamp queries: %s)', async (timestamps) => {
  const own = await (timestamps ? createContext({ gpu }) : newContext());
  expect(own.info.features.includes('timestamp-query')).toBe(timestamps);
  const blurred = gaussianBlur(upload(input, own), { sigma: 2 });
  await warmUp(blurred);
  expect(own.stats()).toMatchObject({ pipelines: 2, dispatches: 0 });
  const passes = await profile(blurred);
  expect(passes.map(({ name, ms }) => [name, ms >= 0])).toEqual([
    ['gaussianBlur_C1_D0', true],
    ['gaussianBlur_C1_D2', true],
  ]);
  expect(own.stats().pipelines).toBe(2);
  own.dispose();
});

it('calls an op by name', async () => {
  const image = upload(input);
  expect(ops.gaussianBlur.params.border.default).toBe('reflect101');
  expect(await read(ops.gaussianBlur.call(image, { ksize: 3 }) as any)).toEqual(
    await read(gaussianBlur(image, { ksize: 3 })),
  );
});

it('refuses sizes past the limit before allocating', () => {
  const before = context.stats().buffersCreated;
  expect(() => fromArray(context, new Uint16Array(1), { width: 50000, height: 50000 })).toThrow(
    failure('limit'),
  );
  expect(context.stats().buffersCreated).toBe(before);
});

it('says which variant of an op an image gets', () => {
  const image = upload(input);
  expect(ops.threshold.variant(image)).toBe('threshold_C1_D0');
  expect(explain(ops.threshold.call(image, { thresh: 1 }) as any)[0].name).toBe('threshold_C1_D0');
  expect(ops.exp.variants).toEqual(['exp_C1_D5', 'exp_C2_D5', 'exp_C3_D5', 'exp_C4_D5']);
  expect(() => ops.exp.variant(image)).toThrow(failure('unsupported', /^exp: /));
});

it('shares one module among pipelines that differ only in overrides', async () => {
  const own = await newContext();
  const create = vi.spyOn(own.device, 'createShaderModule');
  const image = upload(input, own);
  await warmUp(
    (['binary', 'trunc', 'tozero'] as const).map(
      (type) => ops.threshold.call(image, { thresh: 1, type }) as any,
    ),
  );
  expect([create.mock.calls.length, own.stats().pipelines]).toEqual([1, 3]);
  create.mockRestore();
  own.dispose();
});

it('forgets the pipelines that were used longest ago', async () => {
  const compute = {};
  const device: any = {
    pushErrorScope() {},
    popErrorScope: async () => null,
    createComputePipelineAsync: async () => compute,
  };
  for (const method of ['createShaderModule', 'createBindGroupLayout', 'createPipelineLayout'])
    device[method] = () => ({});
  const manager = new DeviceManager(device, undefined as any);
  for (let index = 0; index <= MAX_PIPELINES; index++) {
    const files = [{ file: 'test', code: `const N = ${index};` }];
    await manager.compile({
      key: `${index}`,
      module: () => ({ label: '', files, entryPoint: 'main', overrides: {}, storage: [] }),
    });
    manager.find('0');
  }
  expect(['0', '1', '2'].map((key) => !!manager.find(key))).toEqual([true, false, true]);
});
