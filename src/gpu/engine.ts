import type { WgcvError } from '../core/errors.ts';
import type { Plan, PlanLimits } from '../plan/plan.ts';
import type { Limits } from './adapter.ts';
import { Commands } from './commands.ts';
import { Dispatcher } from './dispatcher.ts';
import { Job } from './job.ts';
import { Pipelines } from './pipelines.ts';
import { Pool } from './pool.ts';
import { Tables } from './tables.ts';

/** Kernels address bytes with an i32. */
const MAX_BINDING_BYTES = 2 ** 31 - 256;

interface Queued {
  readonly job: Job;
  readonly consume: (plan: Plan) => unknown;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
}

/** The parts behind a context, and the queue that runs its jobs in the order they were asked for. */
export class Engine {
  readonly device: GPUDevice;
  readonly limits: PlanLimits;
  readonly commands: Commands;
  readonly pool: Pool;
  readonly pipelines: Pipelines;
  readonly dispatcher: Dispatcher;
  readonly tables: Tables;
  /** Why no more work can be done. */
  stopped: WgcvError | undefined;
  /** Settle when jobs that were asked for, but held back from the queue, have joined it or been dropped. */
  readonly heldBack: Set<Promise<unknown>> = new Set();
  readonly #queue: Queued[] = [];
  /** Jobs that have left the queue but still hold memory, such as reads that wait for the GPU. */
  readonly #inFlight = new Set<Promise<unknown>>();
  #running = false;
  /** Ends the running job's wait, which may be for a download that never comes. */
  #interrupt: ((reason: WgcvError) => void) | undefined;

  constructor(device: GPUDevice, limits: Limits, memoryBudget: number) {
    const largest = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, MAX_BINDING_BYTES);
    this.device = device;
    this.limits = {
      bindingBytes: largest - (largest % 16),
      maxBindings: limits.maxStorageBuffersPerShaderStage,
      maxGroups: limits.maxComputeWorkgroupsPerDimension,
    };
    this.commands = new Commands(device);
    this.pool = new Pool(this.commands, memoryBudget, this.limits.bindingBytes);
    this.pipelines = new Pipelines(device);
    this.dispatcher = new Dispatcher(device, this.commands);
    this.tables = new Tables(this.pool, this.commands);
  }

  /**
   * Runs the job in its turn, then calls `consume` with its plan, whose results stay valid until that has
   * settled. The next job starts as soon as it returns. With nothing to wait for, all this happens at once.
   */
  submit<T>(job: Job, consume: (plan: Plan) => T | Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.#queue.push({ job, consume, resolve: resolve as (value: unknown) => void, reject });
      if (!this.#running) void this.#drain();
    });
  }

  async finish(): Promise<void> {
    if (this.heldBack.size > 0) await Promise.all(this.heldBack);
    const job = new Job(this, []);
    return this.submit(job, async () => {
      await Promise.all([job.wait(), ...this.#inFlight]);
    });
  }

  stop(reason: WgcvError): void {
    if (this.stopped) return;
    this.stopped = reason;
    this.#interrupt?.(reason);
    this.pool.clear();
    this.dispatcher.destroy();
  }

  async #drain(): Promise<void> {
    this.#running = true;
    for (let next; (next = this.#queue.shift());) {
      const { job, consume, resolve, reject } = next;
      const fail = (error: unknown): void => {
        job.close();
        reject(this.stopped ?? error);
      };
      const succeed = (value: unknown): void => {
        job.close();
        resolve(value);
      };
      try {
        let plan: Plan | undefined;
        while (!(plan = this.#planIfRoom(job))) await Promise.race(this.#inFlight);
        for (const pause of job.run(plan)) {
          await new Promise((resume, interrupt) => {
            this.#interrupt = interrupt;
            pause.then(resume, interrupt);
          });
          job.check();
        }
        const result = consume(plan);
        if (result instanceof Promise) {
          // A failure from here on, such as an abort, leaves the pixels good for the jobs that read its caches.
          const flight: Promise<unknown> = result
            .then(succeed, fail)
            .then(() => this.#inFlight.delete(flight));
          this.#inFlight.add(flight);
        } else {
          succeed(result);
        }
      } catch (error) {
        job.outcome.error ??= error;
        fail(error);
      }
    }
    this.#running = false;
  }

  /** Undefined if the job does not fit now, but may once earlier jobs have let go of their memory. */
  #planIfRoom(job: Job): Plan | undefined {
    try {
      return job.plan();
    } catch (error) {
      if ((error as WgcvError).code === 'memory' && this.#inFlight.size > 0) return undefined;
      throw error;
    }
  }
}
