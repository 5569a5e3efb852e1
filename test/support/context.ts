import { createContext } from 'wgcv';
import { gpu } from './platform.ts';

export const SMALL_BINDING = 64 * 1024;

/** Shared by all the tests of a worker. Never dispose it. */
export const context = await createContext({ gpu });

/** A context of a test's own. It shares the device, and with that the compiled kernels. */
export const newContext = (options = {}) => createContext({ device: context.device, ...options });

/** Binds so little that small images are stored in bands and computed in tiles. */
export const tiled = await newContext({ limits: { maxStorageBufferBindingSize: SMALL_BINDING } });
