import { checkParam } from '../core/check.ts';
import { WgcvError } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import type { Dispatch } from '../plan/commands.ts';
import { plan, type Plan } from '../plan/plan.ts';
import type { Surface } from '../plan/surface.ts';
import { MAX_COST } from '../plan/tiles.ts';
import type { Outcome } from './commands.ts';
import type { Engine } from './engine.ts';
import { blockOf, type Bound, type Store } from './store.ts';

export interface JobOptions {
  /** The results are only read, so an image that exists already need not be copied. */
  readonly borrow?: boolean;
  readonly rowAlignment?: number;
  /** Bytes to leave free for whatever takes the results. */
  readonly reserve?: number;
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
function storesOf(images: readonly GpuImage[]): Store[] {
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

const ANY_IMAGE = { type: 'image', volumes: true } as const;

/** The one context of the images that a caller passed. */
export function engineOf(images: readonly GpuImage[]): Engine {
  for (const image of images) checkParam(ANY_IMAGE, image, 'image');
  if (images.some((image) => image.context !== images[0].context)) {
    throw new WgcvError('argument', 'the images belong to different contexts');
  }
  return images[0].context.engine;
}

/** One request for pixels. It pins its inputs from the moment it is made until `close`. */
export class Job {
  readonly engine: Engine;
  readonly outcome: Outcome = { after: [] };
  readonly #images: readonly GpuImage[];
  readonly #options: JobOptions;
  readonly #stores: Store[];
  #caches: Store[] = [];
  /** The plan's buffers. Those still `owned` go back to the pool when the job closes. */
  #slots: readonly Bound[] = [];

  constructor(engine: Engine, images: readonly GpuImage[], options: JobOptions = {}) {
    this.engine = engine;
    this.#images = images;
    this.#options = options;
    this.#stores = storesOf(images);
    for (const store of this.#stores) store.hold();
  }

  /** Throws if the job should not go on. */
  check(): void {
    this.#options.signal?.throwIfAborted();
    const error = this.engine.stopped ?? this.outcome.error;
    if (error) throw error;
  }

  /** Plans with the caches if they fit, and otherwise without. */
  plan(): Plan {
    this.check();
    const { pool } = this.engine;
    for (const store of this.#stores) {
      if (!store.outcome.error) continue;
      if (!store.isCache) throw store.outcome.error;
      store.drop();
      store.outcome = { after: [] };
    }
    this.outcome.after = this.#stores.map((store) => store.outcome);
    this.#useCaches(this.#stores.filter((store) => store.isCache));
    for (const store of this.#caches) if (pool.droppable.delete(store)) pool.droppable.add(store);
    try {
      return this.#plan();
    } catch (error) {
      if (this.#caches.length === 0 || (error as WgcvError).code !== 'memory') throw error;
      this.#useCaches([]);
      return this.#plan();
    }
  }

  /** Gives the plan its memory and records it. Yields where it must wait; a warm job runs in one go. */
  *run(planned: Plan): Generator<Promise<unknown>> {
    const { pool, tables, pipelines } = this.engine;
    this.#slots = planned.slots;
    try {
      for (const slot of this.#slots) {
        slot.block = pool.acquire(slot.bytes);
        slot.owned = true;
      }
      for (const slot of planned.tables as Bound[]) slot.block = tables.take(slot.data!, this.outcome);
      const compiling = pipelines.prepare(planned.commands);
      if (compiling) yield compiling;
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
    this.engine.commands.track(this.outcome);
    const result = await this.engine.commands.wait(done);
    this.check();
    // Mapping can fail on a lost device before the device says that it is lost.
    if (result.status === 'rejected') {
      throw new WgcvError('lost', 'the GPU device was lost; create a new context', { cause: result.reason });
    }
  }

  close(): void {
    for (const slot of this.#slots) this.#release(slot);
    this.#useCaches([]);
    for (const store of this.#stores.splice(0)) store.release();
  }

  #plan(): Plan {
    const { borrow, rowAlignment, reserve = 0 } = this.#options;
    return plan(this.#images, {
      limits: this.engine.limits,
      available: this.engine.pool.available - reserve,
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

  *#record({ commands: list, caches }: Plan): Generator<Promise<void>, undefined> {
    const { commands, dispatcher, pipelines } = this.engine;
    const { signal, onProgress, intercept } = this.#options;
    let total = 0;
    let done = 0;
    if (onProgress) for (const command of list) total += 'cost' in command ? command.cost : 0;
    for (const command of list) {
      if ('clear' in command) {
        commands.encoder(this.outcome).clearBuffer(blockOf(command.slots[0]).buffer, 0, command.clear);
        continue;
      }
      if ((signal || onProgress) && done > 0 && commands.costSinceWait >= MAX_COST) {
        yield this.wait();
        onProgress?.(done / total);
      }
      const record = (pass?: GPUComputePassDescriptor): void =>
        dispatcher.record(command, pipelines.get(command.program)!, this.outcome, pass);
      if (intercept) yield intercept(command, record);
      else record();
      done += command.cost;
    }
    for (const [holding, surface] of caches) this.give(surface, holding as Store);
  }
}
