import { defineOp, warmUp, type GpuImage, type OpDefinition } from 'wgcv';
import type { RegisteredOp } from 'wgcv/registry';

export const FIRST_KERNEL = `// Colours run from 0 to 255.
fn pixel(color: vec4f, at: vec2i) -> vec4f {
  let negative = 255 - color;
  return mix(color, negative, params.amount);
}`;

const NAME = 'myKernel';

export interface Problem {
  /** From 1. Absent if the fault is in no one line of the user's. */
  readonly line?: number;
  readonly message: string;
}

export function kernelFrom(wgsl: string): OpDefinition {
  return { name: NAME, params: { amount: { type: 'f32', default: 1, min: 0, max: 1 } }, wgsl };
}

/** The kernel in the registry's terms, so that it gets controls as the library's ops do. */
export function asRegistered(kernel: OpDefinition): RegisteredOp {
  const op = defineOp(kernel) as unknown as RegisteredOp['call'] & { definition: RegisteredOp };
  return { ...op.definition, call: op };
}

/** Compiles the text. No problems means that it runs. */
export async function problemsIn(wgsl: string, picture: GpuImage): Promise<Problem[]> {
  try {
    await warmUp(asRegistered(kernelFrom(wgsl)).call(picture) as GpuImage);
    return [];
  } catch (error) {
    const { message } = error as Error;
    const located = [...message.matchAll(new RegExp(`${NAME}:(\\d+): (.*)`, 'g'))];
    return located.length > 0
      ? located.map(([, line, text]) => ({ line: Number(line), message: text }))
      : [{ message }];
  }
}
