import type { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import type { Dispatch } from '../plan/commands.ts';
import { SMALL_DATA_BYTES } from '../plan/schedule.ts';
import { uniformBytes, writeUniforms } from '../plan/uniforms.ts';
import type { Batch, Outcome } from './batch.ts';
import type { Pipeline } from './device-manager.ts';
import { blockOf, bufferOf } from './store.ts';
import { ARGUMENTS } from './usage.ts';

const ARENA_BYTES = 2 ** 18;
/** WebGPU's default alignment of binding offsets. */
const ALIGNMENT = 256;
const MAX_BIND_GROUPS = 1024;

/**
 * Records dispatches. Each one's uniforms and small tables get their own part of one buffer, which is
 * uploaded with the submit, so calls in a batch never see each other's arguments.
 */
export class Dispatcher {
  readonly #device: GPUDevice;
  readonly #batch: Batch;
  readonly #arena: GPUBuffer;
  readonly #ints = new Int32Array(ARENA_BYTES / 4);
  readonly #floats = new Float32Array(this.#ints.buffer);
  readonly #bindGroups = new Map<string, GPUBindGroup>();
  #used = 0;
  #failure: WgcvError | undefined;

  constructor(device: GPUDevice, batch: Batch) {
    this.#device = device;
    this.#batch = batch;
    this.#arena = batch.allocate(
      ARENA_BYTES,
      () => device.createBuffer({ size: ARENA_BYTES, usage: ARGUMENTS }),
      (error) => (this.#failure = error),
    );
    batch.onDestroy = (): void => this.#bindGroups.clear();
    batch.onSubmit = (): void => {
      if (this.#used > 0) device.queue.writeBuffer(this.#arena, 0, this.#ints, 0, this.#used / 4);
      this.#used = 0;
    };
  }

  record(
    dispatch: Dispatch,
    pipeline: Pipeline,
    outcome: Outcome,
    descriptor?: GPUComputePassDescriptor,
  ): void {
    const { slots, program, groups } = dispatch;
    if (this.#failure) throw this.#failure;
    const size = uniformBytes(program);
    // This may submit, which empties the arena.
    this.#batch.track(outcome);
    if (this.#used + size + (program.data.length + 1) * SMALL_DATA_BYTES > ARENA_BYTES) {
      this.#batch.flush();
    }
    this.#batch.spend(dispatch.cost);
    const uniforms = this.#reserve(size);
    writeUniforms(dispatch, this.#ints, this.#floats, uniforms / 4);

    let key = `${pipeline.id}`;
    const bindings: GPUBufferBinding[] = [{ buffer: this.#arena, size: size }];
    for (const slot of slots) {
      const { data, bytes } = slot;
      if (data && bytes <= SMALL_DATA_BYTES) {
        const offset = this.#reserve(bytes);
        (data instanceof Float32Array ? this.#floats : this.#ints).set(data, offset / 4);
        bindings.push({ buffer: this.#arena, offset, size: bytes });
        key += `,${offset}+${bytes}`;
      } else {
        bindings.push({ buffer: bufferOf(slot) });
        key += `,${blockOf(slot).id}`;
      }
    }

    const pass = this.#batch.pass(outcome, descriptor);
    pass.setPipeline(pipeline.compute);
    pass.setBindGroup(0, this.#bindGroups.get(key) ?? this.#bind(key, pipeline, bindings), [uniforms]);
    pass.dispatchWorkgroups(groups[0], groups[1]);
  }

  destroy(): void {
    this.#batch.destroy(this.#arena);
  }

  #reserve(bytes: number): number {
    const offset = this.#used;
    this.#used += roundUp(bytes, ALIGNMENT);
    return offset;
  }

  #bind(key: string, { layout }: Pipeline, bindings: GPUBufferBinding[]): GPUBindGroup {
    if (this.#bindGroups.size >= MAX_BIND_GROUPS) this.#bindGroups.clear();
    const entries = bindings.map((resource, binding) => ({ binding, resource }));
    const group = this.#device.createBindGroup({ layout, entries });
    this.#bindGroups.set(key, group);
    return group;
  }
}
