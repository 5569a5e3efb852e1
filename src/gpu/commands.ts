import { messageOf, WgcvError } from '../core/errors.ts';
import { MAX_COST } from '../plan/tiles.ts';

/** Whether a job's commands succeeded. WebGPU tells only later, and a failure passes to dependent jobs. */
export interface Outcome {
  error?: unknown;
  /** The jobs whose pixels it read, while any of them is still unchecked. */
  after: readonly Outcome[];
}

function refused(cause: unknown): WgcvError {
  return new WgcvError('internal', `WebGPU refused a command: ${messageOf(cause)}`, { cause });
}

/** Gathers commands into one submit a microtask, and turns WebGPU's late errors into outcomes. */
export class Commands {
  dispatches = 0;
  submits = 0;
  waits = 0;
  /** The taps asked of the GPU since it was last waited for. */
  costSinceWait = 0;
  /** Runs just before a submit. */
  onSubmit: (() => void) | undefined;
  /** Runs when a buffer is destroyed. */
  onDestroy: (() => void) | undefined;
  /** The latest allocation that failed after it was handed out. It explains the commands refused since. */
  shortage: WgcvError | undefined;
  readonly #device: GPUDevice;
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;
  #cost = 0;
  #outcomes = new Set<Outcome>();
  #scopes: Promise<WgcvError | undefined>[] = [];
  #checked: Promise<void> = Promise.resolve();
  #scheduled = false;
  /** The allocations that the device has yet to confirm. */
  #unconfirmed = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** The encoder, outside any pass. What is recorded on it counts towards `outcome`. */
  encoder(outcome: Outcome): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    this.track(outcome);
    return (this.#encoder ??= this.#device.createCommandEncoder());
  }

  /** The open compute pass, or a new one if there is none or a `descriptor` is given. */
  pass(outcome: Outcome, descriptor?: GPUComputePassDescriptor): GPUComputePassEncoder {
    this.track(outcome);
    if (descriptor || !this.#pass) this.#pass = this.encoder(outcome).beginComputePass(descriptor);
    return this.#pass;
  }

  /** Makes `outcome` fail if anything in the current batch does. */
  track(outcome: Outcome): void {
    // One invalid buffer voids a whole submit, so jobs share none while there may be such a buffer.
    if ((this.#unconfirmed > 0 || this.shortage) && !this.#outcomes.has(outcome)) this.flush();
    this.#outcomes.add(outcome);
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.flush();
    });
  }

  /** Counts a dispatch that is about to be recorded, and first submits a batch that it would make too long. */
  spend(cost: number): void {
    if (this.#cost + cost > MAX_COST) this.flush();
    this.dispatches++;
    this.costSinceWait += cost;
    this.#cost += cost;
  }

  /** Pops an error scope. An error in it fails the current batch. */
  watchScope(explain: (error: GPUError) => WgcvError): void {
    const found = (error: GPUError | null): WgcvError | undefined => (error ? explain(error) : undefined);
    // Popping rejects on a lost device, which is reported by other means.
    this.#scopes.push(this.#device.popErrorScope().then(found, () => undefined));
  }

  /** Creates a buffer or texture. If it turns out to be invalid, `onFailure` runs, and whatever uses it fails. */
  allocate<T>(bytes: number, create: (device: GPUDevice) => T, onFailure?: () => void): T {
    const outOfMemory = (cause: unknown): WgcvError => {
      onFailure?.();
      return new WgcvError('memory', `the device could not allocate ${bytes} bytes (${messageOf(cause)})`, {
        cause,
      });
    };
    this.#unconfirmed++;
    this.#device.pushErrorScope('out-of-memory');
    try {
      return create(this.#device);
    } catch (error) {
      throw outOfMemory(error);
    } finally {
      const confirm = (error: GPUError | null): void => {
        if (error) this.shortage = outOfMemory(error);
        this.#unconfirmed--;
      };
      this.#device.popErrorScope().then(confirm, () => confirm(null));
    }
  }

  /** Runs direct calls on the device or its queue, after all that was recorded, and watches for their errors. */
  direct<T>(outcome: Outcome, calls: (device: GPUDevice) => T): T {
    if (this.#encoder) this.flush();
    this.track(outcome);
    return this.#watching(() => calls(this.#device));
  }

  /** Destroys a buffer or texture, after submitting the commands that may use it. */
  destroy(resource: { destroy(): void }): void {
    if (this.#encoder) this.flush();
    resource.destroy();
    this.onDestroy?.();
  }

  flush(): void {
    const encoder = this.#encoder;
    if (encoder) {
      const pass = this.#pass;
      this.#encoder = this.#pass = undefined;
      this.#cost = 0;
      this.submits++;
      try {
        this.#watching(() => {
          pass?.end();
          this.onSubmit?.();
          this.#device.queue.submit([encoder.finish()]);
        });
      } catch (error) {
        // It belongs to the jobs of the batch, not to whoever caused the flush.
        this.#scopes.push(Promise.resolve(refused(error)));
      }
    }
    if (this.#outcomes.size === 0) return;
    const outcomes = this.#outcomes;
    this.#checked = Promise.all([Promise.all(this.#scopes), this.#checked]).then(([errors]) => {
      // One invalid object makes later calls invalid too; the first error is the cause.
      const error = errors.find(Boolean);
      for (const outcome of outcomes) {
        outcome.error ??= outcome.after.find((earlier) => earlier.error)?.error ?? error;
        outcome.after = [];
      }
    });
    this.#outcomes = new Set();
    this.#scopes = [];
  }

  /** Submits, and resolves once the outcomes so far are known and `done` has settled. */
  async wait(done: (queue: GPUQueue) => Promise<unknown>): Promise<PromiseSettledResult<unknown>> {
    this.flush();
    this.waits++;
    this.costSinceWait = 0;
    return (await Promise.allSettled([done(this.#device.queue), this.#checked]))[0];
  }

  #watching<T>(calls: () => T): T {
    this.#device.pushErrorScope('validation');
    try {
      return calls();
    } finally {
      this.watchScope((cause) => this.shortage ?? refused(cause));
    }
  }
}
