import { overBudget } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import type { Holding } from '../core/step.ts';
import type { Command } from './commands.ts';
import { fuse } from './fuse.ts';
import { buildGraph, type GraphOptions } from './graph.ts';
import { assignRegions } from './regions.ts';
import { Schedule } from './schedule.ts';
import { sizeClass, type Slot, type Surface } from './surface.ts';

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
  /** Of the rows of kept images, in bytes. */
  readonly rowAlignment?: number;
}

/** What to run, as plain data. */
export interface Plan {
  readonly commands: readonly Command[];
  /** Every buffer to allocate: temporaries, results and caches. */
  readonly slots: readonly Slot[];
  readonly temporaries: readonly Slot[];
  /** The host arrays that need a buffer. */
  readonly tables: readonly Slot[];
  readonly results: readonly Surface[];
  readonly caches: readonly [Holding, Surface][];
}

/** Plans with the largest tiles that fit the memory available. */
export function plan(images: readonly GpuImage[], options: PlanOptions): Plan {
  const { bindingBytes, maxBindings, maxGroups } = options.limits;
  const sizeOf = (slots: readonly Slot[]): number =>
    slots.reduce((sum, slot) => sum + sizeClass(slot.bytes, bindingBytes), 0);

  let tileBytes = Math.min(bindingBytes, LARGEST_TILE_BYTES);
  for (let least = Infinity; ;) {
    const graph = buildGraph(images, options);
    const passes = fuse(graph.nodes, maxBindings);
    assignRegions(passes, tileBytes);
    const { commands, temporaries, kept, tables } = new Schedule(
      passes,
      { bindingBytes, tileBytes, maxGroups },
      options.rowAlignment,
    );
    const slots = [...kept, ...temporaries.all];
    const distinct = tables.filter(
      ({ data }, index) => tables.findIndex((slot) => slot.data === data) === index,
    );
    const bytes = sizeOf(slots) + sizeOf(distinct);
    if (bytes <= options.available) {
      const results = graph.results.map((node) => node.surface!);
      const caches = graph.caches.map(([holding, node]): [Holding, Surface] => [holding, node.surface!]);
      return { commands, slots, temporaries: temporaries.all, tables, results, caches };
    }

    // Give up when the results alone are too large, or when tiles have become too small to be worth it.
    tileBytes = Math.min(tileBytes, Math.max(0, ...temporaries.all.map((slot) => slot.bytes))) / 2;
    if (sizeOf(kept) > options.available || tileBytes < SMALLEST_TILE_BYTES || commands.length > 2 ** 16) {
      throw overBudget(Math.min(least, bytes), options.available);
    }
    least = Math.min(least, bytes);
  }
}
