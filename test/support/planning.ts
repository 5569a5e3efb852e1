import { vi } from 'vitest';
import { GpuImage, read } from 'wgcv';
import { boundsOf } from '../../src/core/rect.ts';
import { Store } from '../../src/gpu/store.ts';
import type { Dispatch } from '../../src/plan/commands.ts';
import type { Plan } from '../../src/plan/plan.ts';
import { nameOf } from '../../src/wgsl/program.ts';
import { layOut } from '../../src/plan/surface.ts';
import { newContext } from './context.ts';

export const MIB = 2 ** 20;
export const DEFAULT_BUDGET = 1024 * MIB;
export const DEFAULT_LIMITS = {
  maxStorageBufferBindingSize: 128 * MIB,
  maxBufferSize: 256 * MIB,
  maxTextureDimension2D: 8192,
  maxStorageBuffersPerShaderStage: 8,
};

export const HUNDRED_MP = { width: 12240, height: 8176 };

export const repeat = (count: number, step: (image: any) => any) => (source) =>
  Array.from({ length: count }).reduce((image) => step(image), source) as any;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const areaOf = ({ tile }: Dispatch) => tile.width * tile.height;

function summarise({ commands, workingBytes }: Plan) {
  const dispatches = commands.filter((command) => command.kind === 'dispatch');
  const gathers = dispatches.filter(({ program }) => nameOf(program).startsWith('gather'));
  return {
    largestBinding: dispatches.reduce(
      (most, { bindings }) => Math.max(most, ...bindings.map(({ bytes }) => bytes)),
      0,
    ),
    workingBytes,
    dispatches: dispatches.length,
    written: sum(dispatches.map(areaOf)),
    gathered: sum(gathers.map(areaOf)),
    /** The cost of everything but gathering. */
    work: sum(dispatches.map(({ cost }) => cost)) - sum(gathers.map(({ cost }) => cost)),
    dearest: dispatches.reduce((most, { cost }) => Math.max(most, cost), 0),
  };
}

/**
 * Plans the first job that `call` asks for, or the reading of what it returns, and runs nothing.
 * The source has no pixels, but takes its share of the budget.
 */
export async function planOn(shape, call: (image: any) => any, options = {}, bindingBytes?: number) {
  const context = await newContext({ limits: DEFAULT_LIMITS, ...options });
  const { engine } = context as any;
  // No buffer is made, so the plan may assume more than the device has.
  if (bindingBytes) Object.assign(engine.limits, { bindingBytes });
  const full = { slices: 1, channels: 4, depth: 'u8', alpha: false, colorSpace: 'srgb', ...shape };
  layOut(full, boundsOf(full), engine.limits.bindingBytes, (bytes) => {
    engine.pool.totalBytes += engine.pool.sizeOf(bytes);
    return { bytes };
  });
  const source = new GpuImage(context, full, { kind: 'source', holding: new Store(engine.pool) });
  try {
    return await new Promise<ReturnType<typeof summarise>>((resolve, reject) => {
      vi.spyOn(engine.queue, 'submit').mockImplementation((job) => {
        resolve(summarise(job.plan()));
        return new Promise(() => {});
      });
      const result = call(source);
      const images =
        result instanceof GpuImage
          ? [result]
          : Object.values(result).filter((item) => item instanceof GpuImage);
      (result instanceof Promise ? result : read(images)).catch(reject);
    });
  } finally {
    context.dispose();
  }
}
