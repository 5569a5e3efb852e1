import { WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import { MAX_COST, type Dispatch } from '../plan/commands.ts';
import { plan, workOf, type Plan } from '../plan/plan.ts';
import type { Surface } from '../plan/surface.ts';
import { needsClamps } from '../wgsl/bounds.ts';
import { moduleOf } from '../wgsl/compose.ts';
import { uniformBytes, writeUniforms } from '../wgsl/uniforms.ts';
import { Allocation } from './allocation.ts';
import type { Outcome } from './batch.ts';
import { cacheUses, NO_CACHES, type CacheUse } from './caches.ts';
import { undecidedIn } from './deferred.ts';
import type { Pipeline, PipelineSource } from './device-manager.ts';
import type { Launch } from './dispatcher.ts';
import type { Engine } from './engine.ts';
import { bufferOf, type Block } from './pool.ts';
import type { Store } from './store.ts';

/** Where a job's results are, one surface for each of its images. */
export type Results = readonly Surface<Block>[];

export interface JobOptions {
  /** The results are only read, so an image that exists already need not be copied. */
  readonly borrow?: boolean;
  readonly rowAlignment?: number;
  /** Bytes to leave free for whatever takes the results. */
  readonly reserve?: number;
  /** The results go into a buffer or texture of the caller's. */
  readonly writesForeign?: boolean;
  /** Another job waits for this one, and has had its turn at the caller's buffers. */
  readonly nested?: boolean;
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

let walks = 0;

/** The stores that the images depend on. Throws if any image on the way has been disposed. */
export function storesOf(images: readonly GpuImage[]): Store[] {
  const stores: Store[] = [];
  const walk = ++walks;
  const stack = [...images];
  for (let image; (image = stack.pop());) {
    if (image.lastWalk === walk) continue;
    image.lastWalk = walk;
    if (image.disposed) {
      const advice = 'keep gives a result that does not depend on its inputs';
      throw new WgcvError('disposed', `${image.toString()} was disposed before this call; ${advice}`);
    }
    if ('holding' in image.step) stores.push(image.step.holding as Store);
    if (image.step.kind === 'view' && image.step.pins) stores.push(...(image.step.pins as Store[]));
    else for (const input of image.inputs) stack.push(input);
  }
  return stores;
}

/** One request for pixels. It pins its inputs from the moment it is made until `close`. */
export class Job {
  readonly engine: Engine;
  readonly options: JobOptions;
  readonly stores: readonly Store[];
  readonly outcome: Outcome = { after: [] };
  /** What it does to the caller's own buffers and textures, on which jobs keep their order. */
  readonly foreignAccess: 'reads' | 'writes' | undefined;
  readonly #images: readonly GpuImage[];
  /** By key. The device manager may forget a pipeline, but not one that a job has waited for. */
  #compiled: Map<string, Pipeline> | undefined;
  /** For each command of the latest plan. */
  #pipelines: (Pipeline | undefined)[] = [];
  #caches: CacheUse = NO_CACHES;
  #allocation: Allocation | undefined;
  #reservedBytes = 0;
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
    else if (!options.nested && stores.some((store) => store.kind === 'foreign'))
      this.foreignAccess = 'reads';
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

  /** Has the recipes of its deferred steps written. Undefined if they all are. */
  decide(): Promise<unknown> | undefined {
    const steps = undecidedIn(this.#images);
    return steps.length > 0 ? Promise.all(steps.map((step) => step.decide(this.stores))) : undefined;
  }

  /** Plans with as many of its caches as fit. */
  plan(): Plan {
    const { pool } = this.engine;
    const reserve = this.options.reserve ?? 0;
    this.#useCaches(NO_CACHES);
    const hasCaches = this.stores.some((store) => store.kind === 'cache');
    for (const use of hasCaches ? cacheUses(this.#images, pool.available - reserve) : []) {
      this.#useCaches(use);
      try {
        return this.#plan(pool.available - reserve);
      } catch (error) {
        this.#useCaches(NO_CACHES);
        if ((error as WgcvError).code !== 'memory') throw error;
      }
    }
    return this.#plan(pool.available - reserve);
  }

  /** Plans as if the context held nothing but this job's inputs. If that fails, the job can never run. */
  planAlone(): Plan {
    this.#useCaches(NO_CACHES);
    const inputs = this.stores.filter((store) => store.kind !== 'cache');
    return this.#plan(inputs.reduce((left, store) => left - store.bytes, this.engine.pool.budget));
  }

  /** Compiles the plan's missing pipelines side by side. Undefined if there are none. */
  compile(planned: Plan): Promise<unknown> | undefined {
    const missing = this.#findPipelines(planned);
    if (!missing) return undefined;
    this.#useCaches(NO_CACHES);
    const compiled = (this.#compiled ??= new Map());
    return Promise.all(
      missing.map(async (source) => compiled.set(source.key, await this.engine.manager.compile(source))),
    );
  }

  compileNow(planned: Plan): void {
    for (const source of this.#findPipelines(planned) ?? []) {
      (this.#compiled ??= new Map()).set(source.key, this.engine.manager.compileNow(source));
    }
  }

  /** Gives a plan that has compiled its memory, and records it. Yields where it must wait; a short job runs in one go. */
  *run(planned: Plan): Generator<Promise<unknown>, Results> {
    const { droppable } = this.engine.pool;
    this.outcome.after = this.stores.map((store) => store.outcome);
    for (const store of this.#caches.reads) if (droppable.delete(store)) droppable.add(store);
    const allocation = (this.#allocation = new Allocation(this.engine, planned));
    allocation.acquire(this.outcome);
    this.#reserve(this.options.reserve ?? 0);
    yield* this.#record(planned, allocation);
    this.#reserve(0);
    const results = planned.results.map((surface) => allocation.surfaceOf(surface));
    for (const [holding, surface] of planned.caches) {
      const store = holding as Store;
      // Another job may have filled it while this one was waiting.
      if (!store.surface) this.give(allocation.surfaceOf(surface), store);
    }
    allocation.release(false);
    return results;
  }

  /** Hands a result's memory over to `store`. */
  give(surface: Surface<Block>, store: Store): void {
    this.#allocation!.disown(surface);
    store.adopt(surface, this.outcome);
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
      this.engine.stop(
        new WgcvError('lost', 'the GPU device was lost; create a new context', { cause: result.reason }),
      );
      this.check();
    }
  }

  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    this.#allocation?.release(true);
    this.#reserve(0);
    this.#useCaches(NO_CACHES);
    for (const store of this.stores) store.unpin();
  }

  #reserve(bytes: number): void {
    this.engine.pool.reservedBytes += bytes - this.#reservedBytes;
    this.#reservedBytes = bytes;
  }

  /** Looks up each command's pipeline, and gives the sources of those that are missing, if any are. */
  #findPipelines({ commands }: Plan): PipelineSource[] | undefined {
    let missing: Map<string, PipelineSource> | undefined;
    this.#pipelines = commands.map((command) => {
      if (command.kind === 'clear') return undefined;
      const { program } = command;
      const { key } = program;
      const pipeline = this.engine.manager.find(key) ?? this.#compiled?.get(key);
      if (!pipeline)
        (missing ??= new Map()).set(key, { key, module: () => moduleOf(program, needsClamps()) });
      return pipeline;
    });
    return missing && [...missing.values()];
  }

  #plan(available: number): Plan {
    const { borrow, rowAlignment } = this.options;
    const { reads, fills } = this.#caches;
    const stored = (store: Store): Store['surface'] =>
      store.kind !== 'cache' || reads.includes(store) ? store.surface : undefined;
    const { limits } = this.engine;
    const surveys = undecidedIn(this.#images).map(({ survey }) => survey);
    return plan(this.#images.concat(surveys), {
      limits,
      available,
      stored: (holding) => stored(holding as Store),
      fills,
      borrow,
      rowAlignment,
    });
  }

  /** The caches that it fills count as read too, since a result may be borrowed from one. */
  #useCaches(caches: CacheUse): void {
    if (caches === this.#caches) return;
    for (const store of [...this.#caches.reads, ...this.#caches.fills]) store.readers--;
    for (const store of [...caches.reads, ...caches.fills]) store.readers++;
    this.#caches = caches;
  }

  *#record(planned: Plan, allocation: Allocation): Generator<Promise<void>, undefined> {
    const { batch, dispatcher, pacer } = this.engine;
    const { signal, onProgress, intercept, paced } = this.options;
    const { commands } = planned;
    const total = onProgress ? workOf(planned) : 0;
    let done = 0;
    for (let index = 0; index < commands.length; index++) {
      const command = commands[index];
      if (command.kind === 'clear') {
        batch
          .encoder(this.outcome)
          .clearBuffer(bufferOf(allocation.blockOf(command.memory)), 0, command.bytes);
        continue;
      }
      const sliceCost = signal || onProgress ? MAX_COST : paced ? pacer.sliceCost : Infinity;
      if (done > 0 && batch.costSinceWait >= sliceCost) {
        yield this.wait();
        onProgress?.(done / total);
      }
      const launch = launchOf(command, this.#pipelines[index]!, allocation);
      if (intercept) yield intercept(command, (pass) => dispatcher.record(launch, this.outcome, pass));
      else dispatcher.record(launch, this.outcome);
      done += command.cost;
    }
  }
}

function launchOf(dispatch: Dispatch, pipeline: Pipeline, allocation: Allocation): Launch {
  const { program, bindings, groups, indirect, cost } = dispatch;
  return {
    pipeline,
    uniformBytes: uniformBytes(program),
    writeUniforms: (ints, floats, at) => writeUniforms(dispatch, ints, floats, at),
    resources: bindings.map((memory) => allocation.resourceOf(memory)),
    groups,
    indirect: indirect && { block: allocation.blockOf(indirect.memory), offset: indirect.offset },
    cost,
  };
}
