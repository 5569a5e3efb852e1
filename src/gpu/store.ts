import type { Holding } from '../core/step.ts';
import type { Surface } from '../plan/surface.ts';
import type { Outcome } from './batch.ts';
import type { Job } from './job.ts';
import type { Block, Droppable, Pool } from './pool.ts';

/** Whose pixels a store holds: an image's own, a cache's, or those in a buffer of the caller's. */
export type StoreKind = 'owned' | 'cache' | 'foreign';

/** The work of a `keep` that is not yet known to have succeeded. */
export interface Producer {
  /** The job that is on its way to fill the store, if there is one. */
  readonly job: Job | undefined;
  /** Starts again if the last attempt failed. */
  retry(): void;
  /** Lets go of its inputs for good. */
  end(): void;
  /** Runs when an image or a job lets go of the store. */
  onLetGo(): void;
}

/** The pixels of a source or of a cache. They last until its image is disposed and no job has them pinned. */
export class Store implements Holding, Droppable {
  readonly kind: StoreKind;
  /** Undefined until the job that fills it has run, and while a cache is empty. */
  surface: Surface<Block> | undefined;
  outcome: Outcome = { after: [] };
  producer: Producer | undefined;
  /** The running jobs that read a cache, which must not be dropped under them. */
  readers = 0;
  bytes = 0;
  hasImage = true;
  readonly #pool: Pool;
  #pins = 0;

  constructor(pool: Pool, kind: StoreKind = 'owned') {
    this.#pool = pool;
    this.kind = kind;
  }

  get droppableBytes(): number {
    return this.readers > 0 ? 0 : this.bytes;
  }

  get isWanted(): boolean {
    return this.hasImage || this.#pins > 0;
  }

  /** Takes over the blocks of `surface`. */
  adopt(surface: Surface<Block>, outcome: Outcome): void {
    this.surface = surface;
    this.outcome = outcome;
    if (this.kind !== 'foreign') for (const band of surface.bands) this.bytes += band.bytes;
    if (this.kind === 'cache') this.#pool.droppable.add(this);
    else this.#pool.liveBytes += this.bytes;
    if (!this.isWanted) this.drop();
  }

  /** A kernel has changed the pixels, so making them anew would no longer give them. */
  writtenBy(outcome: Outcome): void {
    this.outcome = outcome;
    this.producer?.end();
  }

  pin(): void {
    this.#pins++;
  }

  unpin(): void {
    this.#pins--;
    this.#letGo();
  }

  release(): void {
    this.hasImage = false;
    this.#letGo();
  }

  drop(): void {
    for (const band of this.surface?.bands ?? []) this.#pool.release(band);
    // The count is already zero once the context has stopped.
    if (this.kind !== 'cache') this.#pool.liveBytes = Math.max(0, this.#pool.liveBytes - this.bytes);
    this.#pool.droppable.delete(this);
    this.surface = undefined;
    this.bytes = 0;
  }

  #letGo(): void {
    if (!this.isWanted) this.drop();
    this.producer?.onLetGo();
  }
}
