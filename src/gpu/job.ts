import { WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import type { Dispatch } from '../plan/commands.ts';
import { plan, type Plan } from '../plan/plan.ts';
import type { Program } from '../plan/program.ts';
import { sourceOf } from '../plan/source.ts';
import type { Surface } from '../plan/surface.ts';
import { MAX_COST } from '../plan/tiles.ts';
import type { Outcome } from './batch.ts';
import type { Pipeline, PipelineSource } from './device-manager.ts';
import type { Engine } from './engine.ts';
import { bufferOf, type Bound, type Store } from './store.ts';

export interface JobOptions {
  /** The results are only read, so an image that exists already need not be copied. */
  readonly borrow?: boolean;
  readonly rowAlignment?: number;
  /** Bytes to leave free for whatever takes the results. */
  readonly reserve?: number;
  /** The results go into a buffer or texture of the caller's. */
  readonly writesForeign?: boolean;
  /** Long work waits between slices, so that other jobs get their turn on the GPU. */
  readonly paced?: boolean;
  /** The job starts when this resolves. */
  readonly ready?: Promise<unknown>;
  readonly signal?: AbortSignal;
  /** Gets the share of the dispatches that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
  /** Records a dispatch in place of the job, to time it. */
  readonly intercept?: (
    dispatch: Dispatch,
    record: (pass?: GPUComputePassDescriptor) => void,
  ) => Promise<void>;
}

/** The stores that the images depend on. Throws if any image on the way has been disposed. */
export function storesOf(images: readonly GpuImage[]): Store[] {
  const stores: Store[] = [];
  const seen = new Set(images);
  for (const image of seen) {
    if (image.disposed) {
      const advice = 'keep gives a result that does not depend on its inputs';
      throw new WgcvError('disposed', `${image.toString()} was disposed before this call; ${advice}`);
    }
    if ('holding' in image.step) stores.push(image.step.holding as Store);
    for (const input of image.inputs) seen.add(input);
  }
  return stores;
}

const pipelineSource = (program: Program): PipelineSource => ({
  key: program.key,
  module: () => sourceOf(program),
});

/** One request for pixels. It pins its inputs from the moment it is made until `close`. */
export class Job {
  readonly engine: Engine;
  readonly options: JobOptions;
  readonly stores: readonly Store[];
  readonly outcome: Outcome = { after: [] };
  /** What it does to the caller's own buffers and textures, on which jobs keep their order. */
  readonly foreignAccess: 'reads' | 'writes' | undefined;
  readonly #images: readonly GpuImage[];
  /** By key. The device manager may forget a pipeline, but not one that a job has yet to use. */
  readonly #pipelines = new Map<string, Pipeline>();
  #caches: Store[] = [];
  /** The plan's buffers. Those still `owned` go back to the pool when the job closes. */
  #slots: readonly Bound[] = [];
  #isOpen = true;

  constructor(
    engine: Engine,
    images: readonly GpuImage[],
    options: JobOptions = {},
    stores: readonly Store[] = storesOf(images),
  ) {
    this.engine = engine;
    this.#images = images;
    this.options = options;
    this.stores = stores;
    for (const store of stores) store.pin();
    if (options.writesForeign) this.foreignAccess = 'writes';
    else if (stores.some((store) => store.kind === 'foreign')) this.foreignAccess = 'reads';
  }

  /** Throws if the job should not go on. */
  check(): void {
    this.options.signal?.throwIfAborted();
    const error = this.engine.stopped ?? this.outcome.error;
    if (error) throw error;
  }

  /** Throws if an input has failed. A cache that has is emptied instead. */
  checkInputs(): void {
    for (const store of this.stores) {
      if (!store.outcome.error) continue;
      if (store.kind !== 'cache') throw store.outcome.error;
      store.drop();
      store.outcome = { after: [] };
    }
  }

  /** Plans with the caches if they fit, and otherwise without. */
  plan(): Plan {
    const { pool } = this.engine;
    const reserve = this.options.reserve ?? 0;
    this.#useCaches(this.stores.filter((store) => store.kind === 'cache'));
    try {
      return this.#plan(pool.available - reserve);
    } catch (error) {
      if (this.#caches.length === 0 || (error as WgcvError).code !== 'memory') throw error;
      this.#useCaches([]);
      return this.#plan(pool.available - reserve);
    }
  }

  /** Plans as if the context held nothing but this job's inputs. If that fails, the job can never run. */
  planAlone(): Plan {
    this.#useCaches([]);
    const inputs = this.stores.filter((store) => store.kind !== 'cache');
    return this.#plan(inputs.reduce((left, store) => left - store.bytes, this.engine.pool.budget));
  }

  /** Compiles the plan's missing pipelines side by side. Undefined if there are none. */
  compile(planned: Plan): Promise<unknown> | undefined {
    const missing = this.#missing(planned);
    if (missing.length === 0) return undefined;
    this.#useCaches([]);
    const { manager } = this.engine;
    return Promise.all(
      missing.map(async (source) => this.#pipelines.set(source.key, await manager.compile(source))),
    );
  }

  compileNow(planned: Plan): void {
    for (const source of this.#missing(planned)) {
      this.#pipelines.set(source.key, this.engine.manager.compileNow(source));
    }
  }

  /** Gives the plan its memory and records it. Yields where it must wait; a short job runs in one go. */
  *run(planned: Plan): Generator<Promise<unknown>> {
    const { pool, tables } = this.engine;
    this.outcome.after = this.stores.map((store) => store.outcome);
    for (const store of this.#caches) if (pool.droppable.delete(store)) pool.droppable.add(store);
    this.#slots = planned.slots;
    try {
      for (const slot of this.#slots) {
        slot.block = pool.acquire(slot.bytes);
        slot.owned = true;
      }
      for (const slot of planned.tables as Bound[]) slot.block = tables.take(slot.data!, this.outcome);
      yield* this.#record(planned);
    } finally {
      for (const { data, block } of planned.tables as Bound[]) if (block) tables.give(data!, block);
      for (const slot of planned.slots) if (!slot.lasts) this.#release(slot);
    }
  }

  /** Hands a result's memory over to `store`. */
  give(surface: Surface, store: Store): void {
    for (const band of surface.bands) (band as Bound).owned = false;
    store.fill(surface, this.outcome);
  }

  /** Waits for the GPU, or for `done`, and throws if the job has failed. */
  async wait(done = (queue: GPUQueue): Promise<unknown> => queue.onSubmittedWorkDone()): Promise<void> {
    const { batch, pacer } = this.engine;
    batch.track(this.outcome);
    const [cost, start] = [batch.costSinceWait, performance.now()];
    const result = await batch.wait(done);
    if (this.options.paced) pacer.observe(cost, performance.now() - start);
    this.check();
    // Mapping can fail on a lost device before the device says that it is lost.
    if (result.status === 'rejected') {
      throw new WgcvError('lost', 'the GPU device was lost; create a new context', { cause: result.reason });
    }
  }

  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    for (const slot of this.#slots) this.#release(slot);
    this.#useCaches([]);
    for (const store of this.stores) store.unpin();
  }

  #missing({ commands }: Plan): PipelineSource[] {
    const missing = new Map<string, PipelineSource>();
    for (const command of commands) {
      if ('clear' in command || this.#pipelines.has(command.program.key)) continue;
      const source = pipelineSource(command.program);
      const pipeline = this.engine.manager.find(source);
      if (pipeline) this.#pipelines.set(source.key, pipeline);
      else missing.set(source.key, source);
    }
    return [...missing.values()];
  }

  #plan(available: number): Plan {
    const { borrow, rowAlignment } = this.options;
    return plan(this.#images, {
      limits: this.engine.limits,
      available,
      stored: (holding) => (holding as Store).surface,
      useCaches: this.#caches.length > 0,
      borrow,
      rowAlignment,
    });
  }

  #useCaches(caches: Store[]): void {
    for (const store of this.#caches) store.readers--;
    for (const store of caches) store.readers++;
    this.#caches = caches;
  }

  #release(slot: Bound): void {
    if (slot.owned) this.engine.pool.release(slot.block!);
    slot.owned = false;
  }

  *#record({ commands, caches }: Plan): Generator<Promise<void>, undefined> {
    const { batch, dispatcher, pacer } = this.engine;
    const { signal, onProgress, intercept, paced } = this.options;
    let total = 0;
    let done = 0;
    if (onProgress) for (const command of commands) total += 'cost' in command ? command.cost : 0;
    for (const command of commands) {
      if ('clear' in command) {
        batch.encoder(this.outcome).clearBuffer(bufferOf(command.slots[0]), 0, command.clear);
        continue;
      }
      const sliceCost = signal || onProgress ? MAX_COST : paced ? pacer.sliceCost : Infinity;
      if (done > 0 && batch.costSinceWait >= sliceCost) {
        yield this.wait();
        onProgress?.(done / total);
      }
      const record = (pass?: GPUComputePassDescriptor): void =>
        dispatcher.record(command, this.#pipelines.get(command.program.key)!, this.outcome, pass);
      if (intercept) yield intercept(command, record);
      else record();
      done += command.cost;
    }
    // Another job may have filled a cache while this one was waiting.
    for (const [holding, surface] of caches)
      if (!(holding as Store).surface) this.give(surface, holding as Store);
  }
}
