import { messageOf, WgcvError } from '../core/errors.ts';
import { Recent } from '../core/recent.ts';
import { link, locate, type Module } from '../wgsl/module.ts';
import type { Batch } from './batch.ts';
import { COMPUTE_STAGE } from './usage.ts';

/** An editor uses about a hundred. The bound is for apps that generate kernels without end. */
export const MAX_PIPELINES = 1024;

export interface Pipeline {
  /** Names it in the keys of bind groups. */
  readonly id: number;
  readonly compute: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** What a pipeline is compiled from. Its module is generated only if `key` is new. */
export interface PipelineSource {
  /** Sources with equal keys have equal modules. */
  readonly key?: string;
  module(): Module;
}

/**
 * Compiles WGSL modules into pipelines, each once. Constant overrides stand in for OpenCL's `-D` build options:
 * pipelines that differ only in them share one shader module.
 */
export class DeviceManager {
  /** How many pipelines have been compiled. */
  compiled = 0;
  readonly #device: GPUDevice;
  readonly #batch: Batch;
  readonly #shaderModules = new Recent<string, GPUShaderModule>(MAX_PIPELINES);
  /** By text and overrides, since sources with different keys may turn out alike. */
  readonly #compilations = new Recent<string, Promise<Pipeline>>(MAX_PIPELINES);
  readonly #ready = new Recent<string, Pipeline>(MAX_PIPELINES);

  constructor(device: GPUDevice, batch: Batch) {
    this.#device = device;
    this.#batch = batch;
  }

  /** The pipeline of the source with this key, if it has been compiled. */
  find(key: string): Pipeline | undefined {
    return this.#ready.get(key);
  }

  /** Compiles without holding up the GPU. */
  async compile(source: PipelineSource): Promise<Pipeline> {
    const module = source.module();
    const code = link(module);
    const identity = JSON.stringify([module.entryPoint, module.overrides, module.storage]) + code;
    try {
      const pipeline = await this.#compilations.obtain(identity, () =>
        this.#compileInBackground(module, code),
      );
      return this.#remember(source, pipeline);
    } catch (error) {
      // The same text under another name must be reported under that name.
      this.#compilations.delete(identity);
      this.#shaderModules.delete(code);
      throw error;
    }
  }

  /** For work that cannot wait. The GPU's queue waits instead, and a mistake fails the commands that follow. */
  compileNow(source: PipelineSource): Pipeline {
    const module = source.module();
    const code = link(module);
    const create = (device: GPUDevice): Pipeline => {
      const { descriptor, layout } = this.#describe(module, code);
      return { compute: device.createComputePipeline(descriptor), layout, id: ++this.compiled };
    };
    const pipeline = this.#batch.createOnTrust('validation', create, (cause) => {
      if (source.key) this.#ready.delete(source.key);
      this.#shaderModules.delete(code);
      return new WgcvError('compile', `${module.label} does not compile: ${messageOf(cause)}`, { cause });
    });
    return this.#remember(source, pipeline);
  }

  #remember({ key }: PipelineSource, pipeline: Pipeline): Pipeline {
    return key ? this.#ready.set(key, pipeline) : pipeline;
  }

  #describe(
    { label, entryPoint, overrides, storage }: Module,
    code: string,
  ): { descriptor: GPUComputePipelineDescriptor; layout: GPUBindGroupLayout } {
    const device = this.#device;
    const module = this.#shaderModules.obtain(code, () => device.createShaderModule({ label, code }));
    const bindings = [
      { type: 'uniform', hasDynamicOffset: true } as const,
      ...storage.map((type) => ({ type })),
    ];
    const entries = bindings.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer }));
    const layout = device.createBindGroupLayout({ entries });
    const descriptor = {
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint, constants: overrides },
    };
    return { descriptor, layout };
  }

  async #compileInBackground(module: Module, code: string): Promise<Pipeline> {
    const device = this.#device;
    device.pushErrorScope('validation');
    const { descriptor, layout } = this.#describe(module, code);
    const refusal = device.popErrorScope().catch(() => null);
    try {
      const compute = await device.createComputePipelineAsync(descriptor);
      // Deno resolves even when the module is invalid.
      if (await refusal) throw await refusal;
      return { compute, layout, id: ++this.compiled };
    } catch (cause) {
      const { messages } = await descriptor.compute.module.getCompilationInfo();
      const places = messages.filter(({ type }) => type === 'error').map((error) => locate(module, error));
      const detail = places.join('\n') || messageOf((await refusal) ?? cause);
      throw new WgcvError('compile', `${module.label} does not compile: ${detail}`, { cause });
    }
  }
}
