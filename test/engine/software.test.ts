import { expect, it, vi } from 'vitest';
import { createContext, fromArray, read, threshold } from 'wgcv';
import { failure } from '../support/host.ts';
import { gpu } from '../support/platform.ts';

it('runs kernels on the fallback adapter when asked for software', async () => {
  const requestAdapter = vi.fn((options) => gpu.requestAdapter(options));
  const context = await createContext({ gpu: { requestAdapter } as any, software: true });
  try {
    expect(requestAdapter).toHaveBeenNthCalledWith(1, { forceFallbackAdapter: true });
    expect(context.device.adapterInfo.isFallbackAdapter).toBe(true);
    const image = fromArray(context, Uint8Array.of(1, 100, 101), { width: 3, height: 1 });
    expect([...(await read(threshold(image, { thresh: 100 })))]).toEqual([0, 0, 255]);
  } finally {
    context.dispose();
  }
});

it('never passes hardware off as software', async () => {
  const hardware = { info: { isFallbackAdapter: false } };
  const requestAdapter = (options) => Promise.resolve(options?.forceFallbackAdapter ? null : hardware);
  await expect(createContext({ gpu: { requestAdapter } as any, software: true })).rejects.toThrow(
    failure('unavailable', /no software adapter/),
  );
});
