import type { GpuImage } from '../core/image.ts';
import type { Engine } from '../gpu/engine.ts';
import { Job, storesOf } from '../gpu/job.ts';
import { Store, type Producer } from '../gpu/store.ts';

/**
 * The work behind a `keep`. Callers dispose its inputs on the next line, so it pins them until the work is known
 * to have succeeded. If it fails, the next use of the results runs it again.
 */
export class Keeping implements Producer {
  readonly results: readonly Store[];
  job: Job | undefined;
  readonly #engine: Engine;
  readonly #images: readonly GpuImage[];
  readonly #inputs: readonly Store[];
  #state: 'running' | 'unconfirmed' | 'failed' | 'ended' = 'running';
  #promisedBytes = 0;

  /** Starts the work. Throws if it is plain already that it can never be done. */
  constructor(engine: Engine, images: readonly GpuImage[]) {
    this.#engine = engine;
    this.#images = images;
    this.#inputs = storesOf(images);
    this.results = images.map(() => new Store(engine.pool));
    for (const store of this.#inputs) store.pin();
    for (const store of this.results) store.producer = this;
    const job = this.#attempt();
    if (this.job || job.outcome.error) this.#checkPossible(job);
  }

  retry(): void {
    if (this.#state === 'failed') this.#attempt();
  }

  onLetGo(): void {
    // An unconfirmed result is not worth its inputs once it is disposed, or a burst would pin every frame.
    const isNeeded = (store: Store): boolean => (this.#state === 'failed' ? store.isWanted : store.hasImage);
    if (this.#state !== 'running' && !this.results.some(isNeeded)) this.end();
  }

  #attempt(): Job {
    const { queue, batch, spares } = this.#engine;
    const job = (this.job = new Job(this.#engine, this.#images, {}, this.#inputs));
    this.#state = 'running';
    for (const store of this.results) store.outcome = job.outcome;
    queue.add(job, {
      consume: (surfaces) => this.results.forEach((store, index) => job.give(surfaces[index], store)),
      succeed: () => {
        this.#stopWaiting();
        if (!batch.isInDoubt) return this.end();
        this.#state = 'unconfirmed';
        spares.add(this.end);
        job.outcome.onChecked = (): void => this.#onChecked(job);
        this.onLetGo();
      },
      fail: () => this.#fail(job),
    });
    return job;
  }

  #checkPossible(job: Job): void {
    try {
      if (this.#engine.stopped) throw this.#engine.stopped;
      job.checkInputs();
      if (job.foreignAccess) job.check();
      const { bytes } = job.planAlone();
      if (!this.job) return;
      this.#promisedBytes = bytes;
      this.#engine.promisedBytes += this.#promisedBytes;
    } catch (error) {
      for (const store of this.results) store.release();
      throw error;
    }
  }

  #onChecked(job: Job): void {
    if (this.#state !== 'unconfirmed') return;
    if (job.outcome.error) this.#fail(job);
    else this.end();
  }

  #fail(job: Job): void {
    this.#stopWaiting();
    this.#engine.spares.delete(this.end);
    for (const store of this.results) store.drop();
    this.#state = 'failed';
    // The caller's buffer may have changed by the next attempt.
    if (job.foreignAccess) this.end();
    else this.onLetGo();
  }

  #stopWaiting(): void {
    this.job = undefined;
    this.#engine.promisedBytes -= this.#promisedBytes;
    this.#promisedBytes = 0;
  }

  readonly end = (): void => {
    if (this.#state === 'ended') return;
    this.#state = 'ended';
    this.#engine.spares.delete(this.end);
    for (const store of this.results) store.producer = undefined;
    for (const store of this.#inputs) store.unpin();
  };
}
