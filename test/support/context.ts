import { createContext } from 'wgcv';
import { gpu, RUNTIME } from './platform.ts';

export const SMALL_BINDING = 64 * 1024;

/** The least that a user may have: no raised limits, no optional features, and in Node compatibility mode. */
async function plainDevice(): Promise<GPUDevice> {
  const adapter = await gpu.requestAdapter({ featureLevel: RUNTIME === 'node' ? 'compatibility' : 'core' });
  if (!adapter) throw new Error(`There is no WebGPU adapter in ${RUNTIME}`);
  return adapter.requestDevice();
}

/**
 * Shared by all the tests of a worker. Never dispose it, and never count its memory, which falls whenever an image
 * that an earlier test forgot is collected.
 */
export const context = await createContext({ device: await plainDevice() });

/** A context of a test's own. It shares the device, and with that the compiled kernels. */
export const newContext = (options = {}) => createContext({ device: context.device, ...options });

/** Binds so little that small images are stored in bands and computed in tiles. */
export const tiled = await newContext({ limits: { maxStorageBufferBindingSize: SMALL_BINDING } });
