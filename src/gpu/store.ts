import type { Holding } from '../core/step.ts';
import type { Slot, Surface } from '../plan/surface.ts';
import type { Outcome } from './commands.ts';
import type { Block, Droppable, Pool } from './pool.ts';

/** A slot once it has memory. */
export interface Bound extends Slot {
  block?: Block;
  /** By the job that acquired the block, until it gives it to a store or back to the pool. */
  owned?: boolean;
}

export function blockOf(slot: Slot): Block {
  return (slot as Bound).block!;
}

/** The pixels of a source or of a cache, held by its image and by each job that reads it. */
export class Store implements Holding, Droppable {
  /** Undefined until the job that fills it has run, and while a cache is empty. */
  surface: Surface | undefined;
  outcome: Outcome = { after: [] };
  /** The running jobs that read a cache, which must not be dropped under them. */
  readers = 0;
  readonly isCache: boolean;
  readonly #pool: Pool;
  #bytes = 0;
  #holders = 1;

  constructor(pool: Pool, isCache = false) {
    this.#pool = pool;
    this.isCache = isCache;
  }

  get droppableBytes(): number {
    return this.readers > 0 ? 0 : this.#bytes;
  }

  /** Takes over the blocks of `surface`. */
  fill(surface: Surface, outcome: Outcome): void {
    this.surface = surface;
    this.outcome = outcome;
    for (const band of surface.bands) this.#bytes += blockOf(band).bytes;
    if (this.isCache) this.#pool.droppable.add(this);
    else this.#pool.liveBytes += this.#bytes;
  }

  hold(): void {
    this.#holders++;
  }

  release(): void {
    if (--this.#holders === 0) this.drop();
  }

  drop(): void {
    for (const band of this.surface?.bands ?? []) this.#pool.release(blockOf(band));
    // The count is already zero once the context has stopped.
    if (!this.isCache) this.#pool.liveBytes = Math.max(0, this.#pool.liveBytes - this.#bytes);
    this.#pool.droppable.delete(this);
    this.surface = undefined;
    this.#bytes = 0;
  }
}
