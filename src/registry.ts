import { checkParam } from './core/check.ts';
import type { Op, OpInfo } from './core/define-op.ts';
import { mustBe, naming } from './core/errors.ts';
import type { GpuImage } from './core/image.ts';
import { variantName } from './core/variant.ts';
import * as builtIn from './ops/index.ts';

/** An op as tools see it: its definition, and a way to call it with arguments known only at run time. */
export interface RegisteredOp extends OpInfo {
  /** The name of the kernel variant that an image gets, as in `threshold_C1_D0`. Throws if the op does not take it. */
  readonly variant: (image: GpuImage) => string;
  /** One for each depth and channel count that it takes. */
  readonly variants: readonly string[];
  readonly call: (...args: unknown[]) => unknown;
}

const registered: Record<string, RegisteredOp> = Object.create(null);

/** Every op by name: the library's, and those passed to `register`. */
export const ops: Readonly<Record<string, RegisteredOp>> = registered;

/** Lists an op of your own beside the library's. */
export function register(op: Op): void {
  const definition = (op as { definition?: OpInfo } | undefined)?.definition;
  if (!definition) throw mustBe('register: op', 'the result of defineOp', op);
  const { name } = definition;
  if (name in registered && registered[name].call !== (op as unknown)) {
    throw mustBe('register: the name', 'one that no other op has', name);
  }
  const { depths, channels: counts, volumes } = definition;
  const variants = depths.flatMap((depth) =>
    counts.map((channels) => variantName(name, { depth, channels })),
  );
  const variant = (image: GpuImage): string => {
    naming(name, () => checkParam({ type: 'image', depths, channels: counts, volumes }, image, 'image'));
    return variantName(name, image);
  };
  registered[name] = { ...definition, variant, variants, call: op as unknown as RegisteredOp['call'] };
}

for (const value of Object.values<object>(builtIn)) if ('definition' in value) register(value as Op);
