import type { Context, ContextInfo } from '../core/context.ts';
import type { WgcvError } from '../core/errors.ts';
import type { DeviceLimits } from '../plan/recorder.ts';
import { Batch } from './batch.ts';
import { DeviceManager } from './device-manager.ts';
import { Dispatcher } from './dispatcher.ts';
import { Job } from './job.ts';
import { Pacer } from './pacer.ts';
import { Pool } from './pool.ts';
import { Queue } from './queue.ts';
import { Tables } from './tables.ts';

/** Kernels address bytes with an i32. */
const MAX_BINDING_BYTES = 2 ** 31 - 256;

export function engineOf(context: Context): Engine {
  return context.engine as Engine;
}

/** The parts behind a context. */
export class Engine {
  /** If it was given. Dawn for Node crashes if this is collected. */
  readonly gpu: GPU | undefined;
  readonly device: GPUDevice;
  readonly limits: DeviceLimits;
  readonly batch: Batch;
  readonly pool: Pool;
  readonly manager: DeviceManager;
  readonly dispatcher: Dispatcher;
  readonly tables: Tables;
  readonly queue: Queue = new Queue();
  readonly pacer: Pacer = new Pacer();
  /** Why no more work can be done. */
  stopped: WgcvError | undefined;
  /** Settle when jobs that were asked for, but held back from the queue, have joined it or been dropped. */
  readonly heldBack: Set<Promise<unknown>> = new Set();
  /** Each lets go of inputs that are held only in case a `keep` has to be run again. */
  readonly spares: Set<() => void> = new Set();
  /** What the `keep`s that are waiting will need. */
  promisedBytes = 0;

  constructor(gpu: GPU | undefined, device: GPUDevice, { limits, memoryBudget }: ContextInfo) {
    const largest = Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize, MAX_BINDING_BYTES);
    this.gpu = gpu;
    this.device = device;
    this.limits = {
      bindingBytes: largest - (largest % 16),
      maxBindings: limits.maxStorageBuffersPerShaderStage,
      maxGroups: limits.maxComputeWorkgroupsPerDimension,
    };
    this.batch = new Batch(device);
    this.pool = new Pool(this.batch, memoryBudget, this.limits.bindingBytes);
    this.manager = new DeviceManager(device, this.batch);
    this.dispatcher = new Dispatcher(device, this.batch);
    this.tables = new Tables(this.pool, this.batch);
  }

  /** Before `bytes` are taken, gets back what is held only because work is waiting or unconfirmed. */
  makeRoom(bytes: number): void {
    if (this.pool.available < bytes + this.promisedBytes) this.queue.hurry();
    if (this.pool.available < bytes) this.releaseSpares();
  }

  /** False if there were none. */
  releaseSpares(): boolean {
    const any = this.spares.size > 0;
    for (const release of this.spares) release();
    return any;
  }

  async finish(): Promise<void> {
    if (this.heldBack.size > 0) await Promise.all(this.heldBack);
    const job = new Job(this, []);
    await this.queue.drain(() => this.queue.submit(job, () => job.wait()));
  }

  stop(reason: WgcvError): void {
    if (this.stopped) return;
    this.stopped = reason;
    this.queue.stop(reason);
    this.releaseSpares();
    this.pool.clear();
    this.dispatcher.destroy();
  }
}
