import type { Op, OpInfo } from './core/define-op.ts';
import { mustBe } from './core/errors.ts';
import * as builtIn from './ops/index.ts';

/** An op as tools see it: its definition, and a way to call it with arguments known only at run time. */
export interface RegisteredOp extends OpInfo {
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
  registered[name] = { ...definition, call: op as unknown as RegisteredOp['call'] };
}

for (const value of Object.values<object>(builtIn)) if ('definition' in value) register(value as Op);
