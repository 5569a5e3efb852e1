import { defineOp, type Foreground, type GpuImage, type LabelledComponents, type OpDefinition } from 'wgcv';
import { ops } from 'wgcv/registry';

const LINE_LENGTH = 60;

function stringLiteral(text: string): string {
  if (text.includes('\n')) return `\`${text.replace(/[\\`]|\$\{/g, '\\$&')}\``;
  return `'${text.replace(/[\\']/g, '\\$&')}'`;
}

/** Makes calls and writes them down, so that the code on show cannot differ from what ran. */
export class Script {
  readonly #imports = new Set<string>();
  readonly #lines: string[] = [];
  readonly #codeOf = new Map<unknown, string>();
  readonly #results: unknown[] = [];

  /** Says what code gives `value`, an object or a function. */
  quote<T>(code: string, value: T): T {
    this.#codeOf.set(value, code);
    return value;
  }

  /** Calls an op of the registry by name, or one from `define`. */
  // oxlint-disable-next-line no-unnecessary-type-parameters -- the registry does not know what an op returns
  call<T = GpuImage>(op: string | ((...args: never[]) => unknown), ...args: unknown[]): T {
    const run = typeof op === 'string' ? ops[op].call : (op as (...args: unknown[]) => unknown);
    const name = typeof op === 'string' ? this.use(op) : this.code(op);
    this.#results.push(run(...args));
    return this.quote(`${name}(${args.map((arg) => this.code(arg)).join(', ')})`, this.#results.at(-1) as T);
  }

  /** Frees the few results that own memory. */
  async dispose(): Promise<void> {
    for (const outcome of await Promise.allSettled(this.#results)) {
      const owner = (outcome.status === 'fulfilled' && outcome.value) as Partial<
        Foreground & LabelledComponents
      >;
      (owner?.model ?? owner?.labels)?.dispose();
    }
  }

  define(definition: OpDefinition): (...args: never[]) => unknown {
    const op = this.quote(`${this.use('defineOp')}(${this.code(definition)})`, defineOp(definition));
    return this.declare(definition.name, op);
  }

  declare<T>(name: string, value: T): T {
    this.write(`const ${name} = ${value instanceof Promise ? 'await ' : ''}${this.code(value)};`);
    return this.quote(name, value);
  }

  /** Imports a name from the library. */
  use(name: string): string {
    this.#imports.add(name);
    return name;
  }

  write(...lines: string[]): void {
    this.#lines.push(...lines);
  }

  code(value: unknown): string {
    const known = this.#codeOf.get(value);
    if (known) return known;
    if (typeof value === 'string') return stringLiteral(value);
    if (Array.isArray(value)) return `[${value.map((item) => this.code(item)).join(', ')}]`;
    if (typeof value !== 'object' || value === null) return String(value);
    const fields = Object.entries(value).map(([key, item]) => {
      const code = this.code(item);
      return code === key ? key : `${/^[a-z]\w*$/i.test(key) ? key : stringLiteral(key)}: ${code}`;
    });
    const line = `{ ${fields.join(', ')} }`;
    return line.length > LINE_LENGTH ? `{\n${fields.map((field) => `  ${field},\n`).join('')}}` : line;
  }

  toString(): string {
    return [`import { ${[...this.#imports].toSorted().join(', ')} } from 'wgcv';`, '', ...this.#lines].join(
      '\n',
    );
  }
}
