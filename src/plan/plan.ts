import { overBudget, type WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import type { Holding } from '../core/step.ts';
import type { Command } from './commands.ts';
import { fuse } from './fuse.ts';
import { buildGraph, type GraphOptions } from './graph.ts';
import { assignRegions } from './regions.ts';
import { Schedule } from './schedule.ts';
import { sizeClass, type Slot, type Surface } from './surface.ts';
import { shareBuffers, type Request, type Shared } from './temporaries.ts';

/** Bounds the working set however much the device could bind. */
const LARGEST_TILE_BYTES = 2 ** 28;
const SMALLEST_TILE_BYTES = 2 ** 14;

export interface PlanLimits {
  readonly bindingBytes: number;
  /** Storage buffers in one kernel. */
  readonly maxBindings: number;
  readonly maxGroups: number;
}

export interface PlanOptions extends GraphOptions {
  readonly limits: PlanLimits;
  /** The bytes that the plan may allocate. */
  readonly available: number;
}

/** What to run, as plain data. */
export interface Plan {
  readonly commands: readonly Command[];
  /** Every buffer to allocate: temporaries, results and caches. */
  readonly slots: readonly Shared[];
  /** The host arrays that need a buffer. */
  readonly tables: readonly Slot[];
  readonly results: readonly Surface[];
  readonly caches: readonly [Holding, Surface][];
}

/** Plans with the largest tiles that fit the memory available. */
export function plan(images: readonly GpuImage[], options: PlanOptions): Plan {
  const { available, limits } = options;
  const { bindingBytes, maxGroups } = limits;
  const sizeOf = (slots: readonly Slot[]): number =>
    slots.reduce((sum, slot) => sum + sizeClass(slot.bytes, bindingBytes), 0);

  const largest = Math.min(bindingBytes, LARGEST_TILE_BYTES);
  let least = Infinity;
  // Best first: store what is costly to stream; also let results reuse that memory band by band; stream all.
  for (const way of [0, 1, 2]) {
    const smallest = way < 2 ? largest / 16 : SMALLEST_TILE_BYTES;
    for (let tileBytes = largest; ; tileBytes /= 2) {
      const graph = buildGraph(images, options);
      const passes = fuse(graph.nodes, limits.maxBindings);
      assignRegions(passes, tileBytes, way < 2 ? available : 0);
      const bandBytes = tileBytes < largest ? tileBytes : bindingBytes;
      let schedule: Schedule;
      try {
        const tileLimits = { bindingBytes, maxGroups, tileBytes, bandBytes, splitsResults: way === 1 };
        schedule = new Schedule(passes, tileLimits, options.rowAlignment);
      } catch (error) {
        // After an attempt that lacked only memory, that is the cause.
        if (least === Infinity || (error as WgcvError).code !== 'limit') throw error;
        break;
      }
      const { commands, tables } = schedule;
      const slots = shareBuffers(commands);
      let resultBytes = 0;
      for (const pass of passes) {
        if (!pass.kept) continue;
        (pass.surface!.bands as Request[]).forEach(({ bytes, buffer }, index) => {
          pass.surface!.bands[index] = buffer!;
          resultBytes += bytes;
        });
      }
      const bytes = sizeOf(slots) + sizeOf(tables);
      if (bytes <= available) {
        const results = graph.results.map((node) => node.surface!);
        const caches = graph.caches.map(([holding, node]): [Holding, Surface] => [holding, node.surface!]);
        return { commands, slots, tables, results, caches };
      }

      // Give up when the results alone are too large, or when tiles are too small to be worth it.
      least = Math.min(least, bytes);
      if (resultBytes > available) throw overBudget(least, available);
      if (tileBytes < 2 * smallest || commands.length > 2 ** 16) break;
    }
  }
  throw overBudget(least, available);
}
