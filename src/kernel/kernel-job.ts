import { pixelBytes } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { boundsOf } from '../core/rect.ts';
import type { Engine } from '../gpu/engine.ts';
import { Job } from '../gpu/job.ts';
import type { Pipeline } from '../gpu/device-manager.ts';
import type { Block } from '../gpu/pool.ts';
import { bufferOf, type Store } from '../gpu/store.ts';
import { timePass } from '../gpu/time-pass.ts';
import { ARGUMENTS, TEXTURE_ROW_ALIGNMENT } from '../gpu/usage.ts';
import type { Plan } from '../plan/plan.ts';
import { strideOf } from '../plan/surface.ts';
import { tooLarge, type Arg } from './args.ts';
import { packArgs, type Placement } from './bindings.ts';
import type { Size } from './program.ts';

export interface Ready extends Pipeline {
  readonly workgroups: Size;
}

export interface Launch {
  readonly args: readonly Arg[];
  /** The image behind each input and output. */
  readonly images: ReadonlyMap<Arg, GpuImage>;
  readonly ready: Promise<Ready>;
  readonly measure: boolean;
  readonly signal: AbortSignal | undefined;
}

interface Window {
  readonly whole: GpuImage;
  readonly x: number;
  readonly y: number;
}

/** A crop of stored pixels is bound where it lies, if they fit one binding. Any other is computed. */
function windowOf(image: GpuImage, bindingBytes: number): Window {
  let [whole, x, y] = [image, 0, 0];
  for (let { step } = whole; step.kind === 'view' && !whole.disposed; { step } = whole) {
    [whole, x, y] = [step.of, x + step.x, y + step.y];
  }
  const bytes = strideOf(whole, whole.width, TEXTURE_ROW_ALIGNMENT) * boundsOf(whole).height;
  return whole.step.kind === 'source' && bytes <= bindingBytes
    ? { whole, x, y }
    : { whole: image, x: 0, y: 0 };
}

/** Computes a kernel's inputs, then dispatches it. */
export class KernelJob extends Job {
  ms: number | undefined;
  readonly #launch: Launch;
  readonly #windows: readonly Window[];
  #ready: Ready | undefined;

  constructor(engine: Engine, launch: Launch) {
    const windows = [...launch.images.values()].map((image) => windowOf(image, engine.limits.bindingBytes));
    super(
      engine,
      windows.map(({ whole }) => whole),
      { borrow: true, signal: launch.signal, ready: launch.ready },
    );
    this.#launch = launch;
    this.#windows = windows;
    launch.ready.then(
      (ready) => (this.#ready = ready),
      () => {},
    );
  }

  override *run(planned: Plan): Generator<Promise<unknown>> {
    const { batch, pool } = this.engine;
    yield* super.run(planned);
    const ready = this.#ready!;
    const blocks: Block[] = [];
    try {
      const group = this.#bind(planned, ready, blocks);
      const record = (descriptor?: GPUComputePassDescriptor): void => {
        const pass = batch.pass(this.outcome, descriptor);
        const [x, y, z] = ready.workgroups;
        pass.setPipeline(ready.compute);
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(x, y, z);
        batch.spend(0);
        // Its cost is unknown, so it shares a submit with nothing.
        batch.flush();
      };
      if (this.#launch.measure) yield timePass(this, record).then((ms) => (this.ms = ms));
      else record();
    } finally {
      for (const block of blocks) pool.release(block);
    }
    for (const [{ kind }, { step }] of this.#launch.images) {
      if (kind === 'output' && 'holding' in step) (step.holding as Store).outcome = this.outcome;
    }
  }

  /** Uploads scalars and arrays into buffers, which it adds to `blocks`. */
  #bind({ results }: Plan, { layout }: Ready, blocks: Block[]): GPUBindGroup {
    const { batch, pool, limits } = this.engine;
    const { args, images } = this.#launch;
    const upload = (data: BufferSource, usage?: number): GPUBufferBinding => {
      const block = pool.acquire(data.byteLength, usage);
      blocks.push(block);
      batch.direct(this.outcome, ({ queue }) => queue.writeBuffer(block.buffer, 0, data));
      return { buffer: block.buffer, size: data.byteLength };
    };
    const placements = new Map<Arg, Placement>();
    const resources: GPUBufferBinding[] = [];
    for (const arg of args) {
      if (arg.kind === 'array') resources.push(upload(arg.data));
      if (!images.has(arg)) continue;
      const { whole, x, y } = this.#windows[placements.size];
      const { bands, stride, rect } = results[placements.size];
      if (bands.length > 1) throw tooLarge(arg.name, stride * rect.height, limits.bindingBytes);
      placements.set(arg, { offset: y * stride + x * pixelBytes(whole), stride });
      resources.push({ buffer: bufferOf(bands[0]), size: bands[0].bytes });
    }
    resources.unshift(upload(packArgs(args, placements), ARGUMENTS));
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return batch.direct(this.outcome, (device) => device.createBindGroup({ layout, entries }));
  }
}
