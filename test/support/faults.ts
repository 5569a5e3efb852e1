import { expect, onTestFinished, vi } from 'vitest';
import { createContext } from 'wgcv';
import { newContext } from './context.ts';
import { gpu } from './platform.ts';

/** A context that ends with the test. With `ownDevice` it may be destroyed. */
export async function testContext({ ownDevice = false, ...options }: any = {}) {
  const context = await (ownDevice ? createContext({ gpu, ...options }) : newContext(options));
  onTestFinished(() => {
    vi.restoreAllMocks();
    context.dispose();
  });
  return context;
}

/**
 * Makes the device's allocation number `nth` from now fail: by throwing, or `late`, as a real device does,
 * with an invalid object and an error in the out-of-memory scope.
 */
export function failAllocation(device, how: 'throwing' | 'late', nth = 0) {
  const [push, pop] = [device.pushErrorScope.bind(device), device.popErrorScope.bind(device)];
  const scopes = [];
  // Binding an invalid buffer is reported to the console too.
  const quiet = (event) => event.preventDefault();
  device.addEventListener('uncapturederror', quiet);
  const spies = [
    vi.spyOn(device, 'pushErrorScope').mockImplementation((filter) => {
      scopes.push({ filter });
      push(filter);
    }),
    vi.spyOn(device, 'popErrorScope').mockImplementation(() => {
      const { error } = scopes.pop();
      return pop().then((real) => error ?? real);
    }),
  ];
  const fault = {
    struck: false,
    restore() {
      for (const spy of spies) spy.mockRestore();
      device.removeEventListener('uncapturederror', quiet);
    },
  };
  for (const method of ['createBuffer', 'createTexture']) {
    const create = device[method].bind(device);
    const failing = (descriptor) => {
      if (nth-- !== 0) return create(descriptor);
      fault.struck = true;
      if (how === 'throwing') throw new RangeError('allocation failed');
      scopes.findLast(({ filter }) => filter === 'out-of-memory').error = { message: 'out of memory' };
      push('validation');
      const invalid = create({ ...descriptor, usage: 0 });
      void pop();
      return Object.defineProperty(invalid, 'usage', { value: descriptor.usage });
    };
    spies.push(vi.spyOn(device, method).mockImplementation(failing));
  }
  return fault;
}

/** No image owns memory, and all the rest can be had again. */
export async function expectNothingHeld(context) {
  await context.finish();
  const { pool } = context.engine;
  expect([context.stats().liveBytes, pool.available]).toEqual([0, pool.budget]);
}

/** The code that a call fails with, or else its result. */
export const settled = (call) => (async () => call())().catch((error) => error.code ?? error);
