import { messageOf, WgcvError } from '../core/errors.ts';
import type { Command } from '../plan/commands.ts';
import { nameOf, type Program } from '../plan/program.ts';
import { sourceOf, type Chunk } from '../plan/source.ts';
import { uniformBytes } from '../plan/uniforms.ts';
import { COMPUTE_STAGE } from './usage.ts';

export interface Compiled {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** A program's pipeline. Its uniform block is binding 0, with a dynamic offset. */
export interface Kernel extends Compiled {
  readonly id: number;
  readonly uniformBytes: number;
}

export interface PipelineRequest {
  readonly label: string;
  readonly chunks: readonly Chunk[];
  readonly entryPoint: string;
  readonly overrides: Record<string, number>;
  /** From binding 0 up. Layouts are explicit, because a binding under a false override must still be bound. */
  readonly bindings: readonly GPUBufferBindingLayout[];
}

/** Says where a message points, in the file that the line came from. */
function locate(chunks: readonly Chunk[], { lineNum, message }: GPUCompilationMessage): string {
  let line = lineNum;
  for (const { file = '(generated)', code } of chunks) {
    const lines = code.split('\n');
    if (line <= lines.length)
      return `${file}:${line}: ${message.trim()}\n  ${lines[line - 1]?.trim().slice(0, 200) ?? ''}`;
    line -= lines.length;
  }
  return message;
}

/** Compiles pipelines without blocking, each once. */
export class Pipelines {
  count = 0;
  readonly #device: GPUDevice;
  readonly #bySource = new Map<string, Promise<Compiled>>();
  readonly #ready = new Map<string, Kernel>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** The program's kernel, if it has been compiled. */
  get(program: Program): Kernel | undefined {
    return this.#ready.get(program.key);
  }

  /** Compiles the programs that are not ready, side by side. Undefined if all are. */
  prepare(commands: readonly Command[]): Promise<unknown> | undefined {
    let missing: Map<string, Program> | undefined;
    for (const command of commands) {
      if ('clear' in command || this.get(command.program)) continue;
      (missing ??= new Map()).set(command.program.key, command.program);
    }
    return missing && Promise.all([...missing.values()].map((program) => this.#prepare(program)));
  }

  compile(request: PipelineRequest): Promise<Compiled> {
    const { chunks, entryPoint, overrides, bindings } = request;
    const code = chunks.map((chunk) => chunk.code).join('\n');
    const key = JSON.stringify([entryPoint, overrides, bindings]) + code;
    let compiled = this.#bySource.get(key);
    if (!compiled) {
      this.#bySource.set(key, (compiled = this.#create(request, code)));
      // The same text under another name must be reported under that name.
      compiled.catch(() => this.#bySource.delete(key));
    }
    return compiled;
  }

  async #prepare(program: Program): Promise<void> {
    const { chunks, overrides, writable } = sourceOf(program);
    const bindings: GPUBufferBindingLayout[] = [{ type: 'uniform', hasDynamicOffset: true }];
    for (const writes of writable) bindings.push({ type: writes ? 'storage' : 'read-only-storage' });
    const compiled = await this.compile({
      label: nameOf(program),
      chunks,
      entryPoint: 'main',
      overrides,
      bindings,
    });
    if (this.get(program)) return;
    this.#ready.set(program.key, { ...compiled, id: this.#ready.size, uniformBytes: uniformBytes(program) });
  }

  async #create(request: PipelineRequest, code: string): Promise<Compiled> {
    const { label, chunks, entryPoint, overrides: constants, bindings } = request;
    const device = this.#device;
    device.pushErrorScope('validation');
    const module = device.createShaderModule({ label, code });
    const entries = bindings.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer }));
    const layout = device.createBindGroupLayout({ entries });
    const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
    const earlier = device.popErrorScope().catch(() => null);
    try {
      const compute = { module, entryPoint, constants };
      const pipeline = await device.createComputePipelineAsync({ label, layout: pipelineLayout, compute });
      // Deno resolves even when the module is invalid.
      if (await earlier) throw await earlier;
      this.count++;
      return { pipeline, layout };
    } catch (cause) {
      const errors = (await module.getCompilationInfo()).messages.filter(({ type }) => type === 'error');
      const detail =
        errors.map((error) => locate(chunks, error)).join('\n') || messageOf((await earlier) ?? cause);
      throw new WgcvError('compile', `${label} does not compile: ${detail}`, { cause });
    }
  }
}
