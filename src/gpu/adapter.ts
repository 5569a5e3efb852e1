import type { Limits } from '../core/context.ts';
import { messageOf, mustBe, WgcvError } from '../core/errors.ts';

/** Chromium on NVIDIA can answer null while its GPU process is still starting. */
const RETRY_DELAY_MS = 300;
const RAISED_LIMITS = ['maxBufferSize', 'maxStorageBufferBindingSize', 'maxTextureDimension2D'];

function unavailable(reason: string, cause?: unknown): WgcvError {
  return new WgcvError('unavailable', `WebGPU is not available: ${reason}`, { cause });
}

export async function findAdapter(gpu: GPU | undefined, software: boolean): Promise<GPUAdapter> {
  gpu ??= globalThis.navigator?.gpu;
  if (!gpu) {
    throw unavailable(
      'isSecureContext' in globalThis && !isSecureContext
        ? 'the page must be served over https or from localhost'
        : 'there is no navigator.gpu; use a browser that has WebGPU, or pass { gpu }',
    );
  }
  const options: GPURequestAdapterOptions = software
    ? { forceFallbackAdapter: true }
    : { powerPreference: 'high-performance' };
  let adapter: GPUAdapter | null;
  try {
    adapter = await gpu.requestAdapter(options);
    if (!adapter) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
      adapter = await gpu.requestAdapter(options);
    }
    // All that older GPUs offer. It comes last because its lower limits also bind users' own kernels.
    adapter ??= await gpu.requestAdapter({ ...options, featureLevel: 'compatibility' });
  } catch (error) {
    throw unavailable(`requestAdapter failed (${messageOf(error)})`, error);
  }
  if (adapter) return adapter;
  throw unavailable(
    software ? 'there is no software adapter' : 'no adapter; the GPU may be blocked or turned off',
  );
}

/** The supported limits as a plain object, lowered to `caps`. */
export function capLimits(supported: GPUSupportedLimits, caps: Limits): Limits {
  const limits: Record<string, number> = {};
  for (const name in supported) limits[name] = (supported as unknown as Limits)[name];
  for (const [name, cap] of Object.entries(caps)) {
    if (!(name in limits && name.startsWith('max')))
      throw mustBe('each key of limits', "one of WebGPU's maxima", name);
    if (!(Number.isInteger(cap) && cap > 0)) throw mustBe(`limits.${name}`, 'a whole number above 0', cap);
    limits[name] = Math.min(limits[name], cap);
  }
  return limits;
}

export async function openDevice(adapter: GPUAdapter, caps: Limits): Promise<GPUDevice> {
  const highest = capLimits(adapter.limits, caps);
  const names = [...RAISED_LIMITS, ...Object.keys(caps)];
  try {
    return await adapter.requestDevice({
      requiredLimits: Object.fromEntries(names.map((name) => [name, highest[name]])),
      requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    });
  } catch (error) {
    throw unavailable(`requestDevice failed (${messageOf(error)})`, error);
  }
}

/** Whether `createContext()` would find an adapter. Never throws. */
export function isSupported(): Promise<boolean> {
  return findAdapter(undefined, false).then(
    () => true,
    () => false,
  );
}
