import { checkOptions, checkParam } from '../core/check.ts';
import { mustBe, named } from '../core/errors.ts';
import { ALL_CHANNELS, ALL_DEPTHS, type Channels, type Depth } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { variantName } from '../core/variant.ts';
import { view } from '../core/recipe.ts';
import type { Context } from '../core/context.ts';
import { engineOf } from '../gpu/engine.ts';
import { bufferOf } from '../gpu/pool.ts';
import { keep } from '../run/keep.ts';
import { SIGNAL_PARAM } from '../core/signal.ts';
import { createSource } from '../run/source.ts';
import { parseArgs, type Arg, type ImageArg, type KernelArg, type KernelOutput } from './args.ts';
import { parseConstants, type Constants } from './constants.ts';
import { submitKernel, type CompiledKernel } from './kernel-job.ts';
import { checkName } from './names.ts';
import { programOf, type Size } from './program.ts';
import { loadSources, type KernelSource } from './sources.ts';

type KernelArgs = Readonly<Record<string, KernelArg>>;

export interface KernelOptions<Args extends KernelArgs = KernelArgs> {
  readonly source: KernelSource | readonly KernelSource[];
  /** Default `'main'`. */
  readonly entryPoint?: string;
  /** Appends `_C2`, say, to the entry point's name. */
  readonly channels?: Channels;
  /** Appends `_D0`, say, to the entry point's name. */
  readonly depth?: Depth;
  /** Values for the source's overrides: an object, or `'-D RADIUS=3 -D FAST'`. */
  readonly constants?: Constants;
  /** By name, in the order of their bindings. */
  readonly args?: Args;
  /** Threads along one to three axes, rounded up to `local`. Without it the kernel is only compiled. */
  readonly global?: number | Size;
  /** The workgroup's size, where the entry point has no `@workgroup_size`. */
  readonly local?: number | Size;
  /** Resolves only when the GPU has finished. */
  readonly wait?: boolean;
  /** Times the kernel, and waits. */
  readonly measure?: boolean;
  readonly signal?: AbortSignal;
}

export interface KernelResult<Args extends KernelArgs = KernelArgs> {
  /** By the names of their arguments. They own memory: dispose them. */
  readonly outputs: {
    readonly [
      Name in keyof Args as Args[Name] extends GpuImage
        ? never
        : [Extract<Args[Name], KernelOutput>] extends [never]
          ? never
          : Name
    ]: GpuImage;
  };
  readonly ms?: number;
}

function parseSize(given: number | Size, name: string): Size {
  const sides = [given].flat();
  if (sides.length < 1 || sides.length > 3) throw mustBe(name, 'one to three sizes', given);
  return sides.map((side) => checkParam({ type: 'i32', min: 1 }, side, name) as number);
}

const PARAMS = {
  source: { type: 'custom' },
  entryPoint: { type: 'custom', default: 'main' },
  channels: { type: 'enum', values: ALL_CHANNELS, optional: true },
  depth: { type: 'enum', values: ALL_DEPTHS, optional: true },
  constants: { type: 'custom', default: '', parse: parseConstants },
  args: { type: 'custom', optional: true },
  global: { type: 'custom', optional: true, parse: parseSize },
  local: { type: 'custom', optional: true, parse: parseSize },
  wait: { type: 'bool', default: false },
  measure: { type: 'bool', default: false },
} as const;

function createOutput(context: Context, { shape, copyOf }: ImageArg & { kind: 'output' }): GpuImage {
  // The kernel may write any alpha.
  if (copyOf) return keep(view(copyOf, { opaque: false }));
  return createSource(context, shape, ({ bands: [band], stride, rect }, outcome) =>
    engineOf(context)
      .batch.encoder(outcome)
      .clearBuffer(bufferOf(band), 0, stride * rect.height),
  );
}

/** Pins the inputs and joins the queue before it returns. Outputs are added to `outputs` as they are made. */
function start(
  context: Context,
  options: unknown,
  outputs: Record<string, GpuImage>,
): Promise<{ ms?: number }> {
  checkParam({ type: 'context' }, context, 'context');
  const engine = engineOf(context);
  const checked = checkOptions({ ...PARAMS, signal: SIGNAL_PARAM }, options);
  const { global, wait, measure, signal } = checked;
  checkName(checked.entryPoint, 'entryPoint');
  if (engine.stopped) throw engine.stopped;
  const args = checked.args === undefined && !global ? undefined : parseArgs(checked.args ?? {}, context);
  const spec = { ...checked, entryPoint: variantName(checked.entryPoint as string, checked), args };
  const compiling = loadSources(context, checked.source, signal).then(
    async (files): Promise<CompiledKernel> => {
      const program = programOf(files, spec, context.info.limits);
      return {
        pipeline: await engine.manager.compile({ module: () => program }),
        workgroups: program.workgroups,
      };
    },
  );
  if (!args || !global) return compiling.then(() => ({}));
  // The job reports it, if the call gets that far.
  compiling.catch(() => {});

  const images = new Map<Arg, GpuImage>();
  for (const arg of args) {
    if (arg.kind === 'input') images.set(arg, arg.shape);
    if (arg.kind === 'output') images.set(arg, (outputs[arg.name] = createOutput(context, arg)));
  }
  return submitKernel(engine, { args, images, compiling, wait, measure, signal }).then((ms) =>
    measure ? { ms } : {},
  );
}

/** Runs a compute shader of your own. Inputs may be disposed, and arrays reused, as soon as it returns. */
export async function runKernel<const Args extends KernelArgs = {}>(
  context: Context,
  options: KernelOptions<Args>,
): Promise<KernelResult<Args>> {
  const outputs: Record<string, GpuImage> = {};
  try {
    return { ...(await start(context, options, outputs)), outputs } as KernelResult<Args>;
  } catch (error) {
    for (const output of Object.values(outputs)) output.dispose();
    throw named('runKernel', error);
  }
}
