import { checkOptions } from '../core/check.ts';
import { naming, WgcvError } from '../core/errors.ts';
import { capLimits, findAdapter, openDevice, type Limits } from './adapter.ts';
import { Engine } from './engine.ts';

export interface ContextOptions {
  /** Stands in for `navigator.gpu`. */
  readonly gpu?: GPU;
  /** Your own device. The context never destroys it. */
  readonly device?: GPUDevice;
  /** Asks for the fallback adapter, which runs on the CPU. */
  readonly software?: boolean;
  /** Caps on the device's limits, by WebGPU's names. */
  readonly limits?: Limits;
  /** The most GPU memory to hold, in bytes. 1 GiB by default. */
  readonly memoryBudget?: number;
}

export interface ContextInfo {
  readonly name: string;
  readonly features: readonly string[];
  /** The limits in force: the device's, lowered by the `limits` option. */
  readonly limits: Limits;
}

export interface Stats {
  /** Held by images that own memory. */
  readonly liveBytes: number;
  /** Held for reuse, by caches, and by work in flight. */
  readonly pooledBytes: number;
  readonly peakBytes: number;
  readonly buffersCreated: number;
  readonly pipelines: number;
  readonly dispatches: number;
  readonly submits: number;
  /** Round trips to the GPU. */
  readonly waits: number;
}

/** A device, with its compiled kernels and its memory. */
export class Context {
  readonly device: GPUDevice;
  readonly info: ContextInfo;
  /** Resolves, with the reason, when the device is lost. Make a new context to go on. */
  readonly lost: Promise<WgcvError>;
  /** @internal */
  readonly engine: Engine;
  readonly #ownsDevice: boolean;
  /** @internal Dawn for Node crashes if its GPU object is collected. */
  readonly gpu: GPU | undefined;

  /** @internal */
  constructor(device: GPUDevice, { gpu, device: given, limits = {}, memoryBudget }: ContextOptions) {
    const { vendor, architecture, description } = device.adapterInfo;
    this.device = device;
    this.gpu = gpu;
    this.#ownsDevice = !given;
    this.info = {
      name: description || `${vendor} ${architecture}`.trim(),
      features: [...device.features],
      limits: capLimits(device.limits, limits),
    };
    this.engine = new Engine(device, this.info.limits, memoryBudget!);
    this.lost = device.lost.then(({ message }) => {
      const error = new WgcvError('lost', `the GPU device was lost (${message}); create a new context`);
      this.engine.stop(error);
      return error;
    });
  }

  stats(): Stats {
    const { pool, commands, pipelines } = this.engine;
    return {
      liveBytes: pool.liveBytes,
      pooledBytes: pool.totalBytes - pool.liveBytes,
      peakBytes: pool.peakBytes,
      buffersCreated: pool.created,
      pipelines: pipelines.count,
      dispatches: commands.dispatches,
      submits: commands.submits,
      waits: commands.waits,
    };
  }

  /** Resolves when all the work asked for so far is done. */
  finish(): Promise<void> {
    return this.engine.finish();
  }

  /** Frees all the context's memory. Pending and later calls reject with `disposed`. Safe to repeat. */
  dispose(): void {
    this.engine.stop(new WgcvError('disposed', 'the context was disposed'));
    if (this.#ownsDevice) this.device.destroy();
  }
}

const PARAMS = {
  gpu: { type: 'custom', optional: true },
  device: { type: 'custom', optional: true },
  software: { type: 'bool', default: false },
  limits: { type: 'custom', default: {} },
  memoryBudget: { type: 'f32', above: 0, default: 2 ** 30 },
} as const;

export async function createContext(options?: ContextOptions): Promise<Context> {
  const checked = naming('createContext', () => checkOptions(PARAMS, options)) as Required<ContextOptions>;
  const { gpu, software, limits } = checked;
  return new Context(checked.device ?? (await openDevice(await findAdapter(gpu, software), limits)), checked);
}
