import { pixelBytes } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { boundsOf } from '../core/rect.ts';
import type { Pipeline } from '../gpu/device-manager.ts';
import type { Launch, Resource } from '../gpu/dispatcher.ts';
import type { Engine } from '../gpu/engine.ts';
import { Job, type Results } from '../gpu/job.ts';
import { bufferOf, type Block } from '../gpu/pool.ts';
import type { Store } from '../gpu/store.ts';
import { timePass } from '../gpu/time-pass.ts';
import { TEXTURE_ROW_ALIGNMENT } from '../gpu/usage.ts';
import { MAX_COST } from '../plan/commands.ts';
import { strideOf } from '../plan/surface.ts';
import { tooLarge, type Arg } from './args.ts';
import { packArgs, type Placement } from './bindings.ts';
import type { Size } from './program.ts';

export interface CompiledKernel {
  readonly pipeline: Pipeline;
  readonly workgroups: Size;
}

export interface KernelCall {
  readonly args: readonly Arg[];
  /** The image behind each input and output. */
  readonly images: ReadonlyMap<Arg, GpuImage>;
  readonly compiling: Promise<CompiledKernel>;
  readonly wait: boolean;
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

/** Binds the arguments. Arrays are uploaded into buffers, which are added to `blocks`. */
function launchOf(
  job: Job,
  call: KernelCall,
  kernel: CompiledKernel,
  windows: readonly Window[],
  results: Results,
  blocks: Block[],
): Launch {
  const { batch, pool, limits } = job.engine;
  const placements = new Map<Arg, Placement>();
  const resources: Resource[] = [];
  for (const arg of call.args) {
    if (arg.kind === 'array') {
      const block = pool.acquire(arg.data.byteLength);
      blocks.push(block);
      batch.direct(job.outcome, ({ queue }) => queue.writeBuffer(block.buffer, 0, arg.data));
      resources.push({ kind: 'range', buffer: block.buffer, size: arg.data.byteLength });
    } else if (call.images.has(arg)) {
      const { whole, x, y } = windows[placements.size];
      const { bands, stride, rect } = results[placements.size];
      const size = stride * rect.height;
      if (bands.length > 1) throw tooLarge(arg.name, size, limits.bindingBytes);
      placements.set(arg, { offset: y * stride + x * pixelBytes(whole), stride });
      resources.push({ kind: 'range', buffer: bufferOf(bands[0]), size });
    }
  }
  const uniforms = new Int32Array(packArgs(call.args, placements));
  return {
    pipeline: kernel.pipeline,
    uniformBytes: uniforms.byteLength,
    writeUniforms: (ints, _, at) => ints.set(uniforms, at),
    resources,
    groups: kernel.workgroups,
    // Its cost is unknown, so it shares a submit with nothing.
    cost: MAX_COST,
  };
}

/** Computes a kernel's inputs as a job, and dispatches it as that job's delivery. Resolves to its time, if asked. */
export function submitKernel(engine: Engine, call: KernelCall): Promise<number | undefined> {
  const { images, compiling, wait, measure, signal } = call;
  const windows = [...images.values()].map((image) => windowOf(image, engine.limits.bindingBytes));
  let kernel: CompiledKernel;
  const ready = compiling.then((compiled) => (kernel = compiled));
  // The job reports a failure, unless it has been aborted first.
  ready.catch(() => {});
  const job = new Job(
    engine,
    windows.map(({ whole }) => whole),
    { borrow: true, signal, ready },
  );

  return engine.queue.submit(job, async (results) => {
    const blocks: Block[] = [];
    try {
      const launch = launchOf(job, call, kernel, windows, results, blocks);
      const record = (pass?: GPUComputePassDescriptor): void => {
        engine.batch.direct(job.outcome, () => engine.dispatcher.record(launch, job.outcome, pass));
        engine.batch.flush();
      };
      for (const [{ kind }, { step }] of images) {
        if (kind === 'output' && 'holding' in step) (step.holding as Store).writtenBy(job.outcome);
      }
      if (measure) return await timePass(job, record);
      record();
    } finally {
      for (const block of blocks) engine.pool.release(block);
    }
    if (wait) await job.wait();
    return undefined;
  });
}
