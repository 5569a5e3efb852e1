import { overBudget, WgcvError } from '../core/errors.ts';
import { clamp } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { boundsOf } from '../core/rect.ts';
import type { Holding } from '../core/step.ts';
import { assignBuffers, type Buffers } from './buffers.ts';
import type { Command } from './commands.ts';
import { fuse } from './fuse.ts';
import { buildGraph, type Graph, type GraphOptions, type Value } from './graph.ts';
import { programsOf } from './program.ts';
import type { DeviceLimits } from './recorder.ts';
import { findRegions } from './regions.ts';
import { schedule, type Analysis } from './schedule.ts';
import { firstTile, largestTile, STRATEGIES, type Strategy } from './strategies.ts';
import { chooseStreamed } from './streaming.ts';
import { bytesOf, sizeClass, type Surface } from './surface.ts';

/** What the manual promises that temporaries stay under, unless whole images must be stored. */
export const WORKING_SET_BYTES: number = 320 * 2 ** 20;
/** To stay under that, a plan may take this many times the work of the quickest that fits the budget. */
const MOST_EXTRA_WORK = 2.5;
/** Past this many, smaller tiles are not worth trying. */
const MANY_COMMANDS = 2 ** 16;

export interface PlanOptions extends GraphOptions {
  readonly limits: DeviceLimits;
  /** The bytes that the plan may allocate. */
  readonly available: number;
}

/** What to run, as plain data. */
export interface Plan extends Buffers {
  readonly commands: readonly Command[];
  readonly results: readonly Surface[];
  readonly caches: readonly (readonly [Holding, Surface])[];
  /** All that it allocates, and the part of that which it gives back. */
  readonly bytes: number;
  readonly workingBytes: number;
}

type Fused = Omit<Analysis, 'streamed'>;

function analyse(graph: Graph, limits: DeviceLimits, updatesInPlace: boolean): Fused {
  const passes = fuse(graph, {
    bindingBytes: limits.bindingBytes,
    maxBindings: limits.maxBindings,
    updatesInPlace,
  });
  return { passes, programs: passes.map(programsOf), regions: findRegions(passes) };
}

function attempt(
  graph: Graph,
  fused: Fused,
  strategy: Strategy,
  tileBytes: number,
  options: PlanOptions,
): Plan {
  const { limits, available, rowAlignment } = options;
  const { bindingBytes } = limits;
  const { passes, programs, regions } = fused;
  const streamed = chooseStreamed(passes, regions, {
    tileBytes,
    storeBytes: strategy.stores ? available : 0,
  });
  const bandBytes = tileBytes < largestTile(bindingBytes) ? tileBytes : bindingBytes;
  const scheduled = schedule(
    { passes, programs, regions, streamed },
    { limits, tileBytes, bandBytes, splitsResults: strategy.splitsResults, rowAlignment },
  );
  const { buffers, bufferOf, tables } = assignBuffers(scheduled, bindingBytes);

  let bytes = 0;
  let workingBytes = 0;
  for (const buffer of buffers) {
    bytes += sizeClass(buffer.bytes, bindingBytes);
    if (!buffer.kept) workingBytes += buffer.bytes;
  }
  for (const table of tables) bytes += sizeClass(table.byteLength, bindingBytes);
  const surfaceOf = (value: Value): Surface => value.stored ?? scheduled.surfaces[value.index]!;
  const results = graph.results.map(surfaceOf);
  const caches = graph.caches.map(([holding, value]) => [holding, surfaceOf(value)] as const);
  return { commands: scheduled.commands, buffers, bufferOf, tables, results, caches, bytes, workingBytes };
}

export function workOf({ commands }: Plan): number {
  return commands.reduce((sum, command) => sum + (command.kind === 'dispatch' ? command.cost : 0), 0);
}

function keptBytes({ results, caches }: Graph): number {
  const computed = new Set([...results, ...caches.map(([, value]) => value)].filter(({ node }) => node));
  return [...computed].reduce((sum, { image }) => sum + bytesOf(image, boundsOf(image)), 0);
}

/** The tile size that would make a plan just fit, if its working set were in proportion. */
function smallerTile(tileBytes: number, { bytes, workingBytes }: Plan, available: number): number {
  const allowed = Math.min(WORKING_SET_BYTES, available - (bytes - workingBytes));
  return Math.floor(Math.min(tileBytes, workingBytes) * clamp((0.9 * allowed) / workingBytes, 0.5, 0.8));
}

/** The quickest plan that fits the memory available and, if it can, the promised working set. */
export function plan(images: readonly GpuImage[], options: PlanOptions): Plan {
  const { available, limits } = options;
  const graph = buildGraph(images, options);
  let fused = analyse(graph, limits, true);
  const largest = firstTile(limits.bindingBytes, fused.passes.length);
  /** Of the plans that fit the budget but not the working set, the quickest and the leanest. */
  let quickest: Plan | undefined;
  let leanest: Plan | undefined;
  let leastBytes = Infinity;
  let refusal: WgcvError | undefined;

  for (const strategy of STRATEGIES) {
    if (!strategy.stores && fused.passes.some(({ updates }) => updates))
      fused = analyse(graph, limits, false);
    let before = Infinity;
    for (let tileBytes = largest; tileBytes >= Math.min(largest, strategy.smallestTile(largest));) {
      let made: Plan;
      try {
        made = attempt(graph, fused, strategy, tileBytes, options);
      } catch (error) {
        if (!(error instanceof WgcvError && error.code === 'limit')) throw error;
        refusal ??= error;
        break;
      }
      if (quickest && workOf(made) > MOST_EXTRA_WORK * workOf(quickest)) break;
      if (made.bytes <= available) {
        if (made.workingBytes <= WORKING_SET_BYTES) return made;
        quickest ??= made;
        if (!leanest || made.workingBytes < 0.9 * leanest.workingBytes) leanest = made;
      }
      leastBytes = Math.min(leastBytes, made.bytes);
      if (keptBytes(graph) > available) throw overBudget(leastBytes, available);
      // Where whole images are what it holds, smaller tiles save little.
      const isHopeless = made.workingBytes > 8 * tileBytes && made.workingBytes > 0.9 * before;
      if (isHopeless || made.commands.length > MANY_COMMANDS) break;
      before = made.workingBytes;
      tileBytes = strategy.stores ? tileBytes / 2 : smallerTile(tileBytes, made, available);
    }
  }
  if (leanest) return leanest;
  // If any attempt lacked only memory, that is the cause.
  throw leastBytes < Infinity ? overBudget(leastBytes, available) : refusal;
}
