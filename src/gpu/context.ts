import { checkOptions } from '../core/check.ts';
import type { Context, ContextInfo, Limits, Stats } from '../core/context.ts';
import { naming, WgcvError } from '../core/errors.ts';
import { capLimits, findAdapter, openDevice } from './adapter.ts';
import { defaultBudget } from './budget.ts';
import { Engine } from './engine.ts';
import { onLoss } from './loss.ts';

export interface ContextOptions {
  /** Stands in for `navigator.gpu`. */
  readonly gpu?: GPU;
  /** Your own device. The context never destroys it. */
  readonly device?: GPUDevice;
  /** Asks for the fallback adapter, which runs on the CPU. */
  readonly software?: boolean;
  /** Caps on the device's limits, by WebGPU's names. */
  readonly limits?: Limits;
  /** The most GPU memory to hold, in bytes. By default 1 GiB, or 512 MiB on a phone or tablet. */
  readonly memoryBudget?: number;
}

class DeviceContext implements Context {
  readonly device: GPUDevice;
  readonly info: ContextInfo;
  readonly lost: Promise<WgcvError>;
  readonly engine: Engine;
  readonly #ownsDevice: boolean;

  constructor(device: GPUDevice, { gpu, device: given, limits = {}, memoryBudget }: ContextOptions) {
    const { vendor, architecture, description } = device.adapterInfo;
    this.device = device;
    this.#ownsDevice = !given;
    this.info = {
      name: description || `${vendor} ${architecture}`.trim(),
      features: [...device.features],
      limits: capLimits(device.limits, limits),
      memoryBudget: memoryBudget ?? defaultBudget(),
    };
    this.engine = new Engine(gpu, device, this.info);
    this.lost = onLoss(device, this.engine);
  }

  stats(): Stats {
    const { pool, batch, manager } = this.engine;
    return {
      liveBytes: pool.liveBytes,
      pooledBytes: pool.totalBytes - pool.liveBytes,
      peakBytes: pool.peakBytes,
      buffersCreated: pool.created,
      pipelines: manager.compiled,
      dispatches: batch.dispatches,
      submits: batch.submits,
      waits: batch.waits,
    };
  }

  finish(): Promise<void> {
    return this.engine.finish();
  }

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
  memoryBudget: { type: 'f32', above: 0, optional: true },
} as const;

export async function createContext(options?: ContextOptions): Promise<Context> {
  const checked = naming('createContext', () => checkOptions(PARAMS, options)) as Required<ContextOptions>;
  const { gpu, software, limits } = checked;
  const device = checked.device ?? (await openDevice(await findAdapter(gpu, software), limits));
  return new DeviceContext(device, checked);
}
