import { mustBe, WgcvError } from '../core/errors.ts';
import type { Outcome } from '../gpu/batch.ts';
import type { Engine } from '../gpu/engine.ts';
import type { Job } from '../gpu/job.ts';

// What the calls that take the caller's own buffers and textures share.

export function checkKind(value: unknown, name: string, kind: 'GPUBuffer' | 'GPUTexture'): void {
  const member = kind === 'GPUBuffer' ? 'mapAsync' : 'createView';
  if (!(member in Object(value))) throw mustBe(name, `a ${kind}`, value);
}

export function lacksUsage(name: string, flags: string): WgcvError {
  return new WgcvError('argument', `${name} must be created with ${flags} in its usage`);
}

/**
 * Submits commands that touch a caller's object at once, and in a batch of their own: only WebGPU can tell
 * whether the object is usable, and its refusal must fail no other work.
 */
export function submitAlone({ batch }: Engine, outcome: Outcome, call: string, record: () => void): void {
  const rule = 'it must belong to context.device (see createContext({ device })) and not be destroyed';
  batch.alone(outcome, record, (cause) => {
    return new WgcvError('argument', `${call}: WebGPU refused the object; ${rule}. ${cause.message}`, {
      cause,
    });
  });
}

/** The caller's object, or else a new one, once WebGPU has accepted `write`. The GPU is not waited for. */
export async function deliver<Target extends { destroy(): void }>(
  job: Job,
  into: Target | undefined,
  bytes: number,
  create: (device: GPUDevice) => Target,
  write: (target: Target) => void,
): Promise<Target> {
  const { batch } = job.engine;
  const target =
    into ??
    batch.direct(
      job.outcome,
      () => batch.allocate(bytes, create),
      (cause) => new WgcvError('argument', `WebGPU refused the format or usage: ${cause.message}`, { cause }),
    );
  try {
    write(target);
    await job.wait(() => Promise.resolve());
    return target;
  } catch (error) {
    if (!into) target.destroy();
    throw error;
  }
}
