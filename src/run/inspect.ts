import { naming } from '../core/errors.ts';
import type { GpuImage } from '../core/image.ts';
import type { Rect } from '../core/rect.ts';
import { Job, type JobOptions } from '../gpu/job.ts';
import { isEmptyList, sharedEngine } from './images.ts';
import type { Dispatch } from '../plan/commands.ts';
import type { Plan } from '../plan/plan.ts';
import { nameOf } from '../wgsl/program.ts';

/** One dispatch of a plan. */
export interface Pass {
  /** The variant, as in `threshold_C1_D0`. Fused steps are joined by `+`. */
  readonly name: string;
  /** The steps that it computes. */
  readonly steps: readonly string[];
  /** The pixels that it covers. */
  readonly tile: Rect;
  readonly workgroups: readonly [number, number];
  /** The bytes that it needs of each storage buffer. */
  readonly bindings: readonly number[];
}

export function passOf({ program, tile, groups, bindings }: Dispatch): Pass {
  const steps = program.parts.map(({ step }) => step.name);
  return {
    name: nameOf(program),
    steps,
    tile,
    workgroups: groups,
    bindings: bindings.map(({ bytes }) => bytes),
  };
}

/** The job that reading the images would run. */
export function jobFor(call: string, given: GpuImage | readonly GpuImage[], options?: JobOptions): Job {
  const images = [given].flat();
  return naming(call, () => new Job(sharedEngine(images), images, { ...options, borrow: true }));
}

function planOf(job: Job): Plan {
  job.check();
  job.checkInputs();
  return job.plan();
}

/** The passes that reading the image would run now. Nothing is run. */
export function explain(image: GpuImage | readonly GpuImage[]): Pass[] {
  if (isEmptyList(image)) return [];
  const job = jobFor('explain', image);
  try {
    return planOf(job).commands.flatMap((command) => (command.kind === 'clear' ? [] : [passOf(command)]));
  } finally {
    job.close();
  }
}

/** Compiles the kernels that the image needs, so that its first run does not wait for them. */
export async function warmUp(image: GpuImage | readonly GpuImage[]): Promise<void> {
  if (isEmptyList(image)) return;
  const job = jobFor('warmUp', image);
  try {
    const deciding = job.decide();
    if (deciding) await deciding;
    await job.compile(planOf(job));
    job.check();
  } finally {
    job.close();
  }
}
