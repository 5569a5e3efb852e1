import type { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import { SMALL_TABLE_BYTES } from '../plan/buffers.ts';
import type { Table } from '../plan/surface.ts';
import type { Batch, Outcome } from './batch.ts';
import type { Pipeline } from './device-manager.ts';
import { bufferOf, type Block } from './pool.ts';
import { ARGUMENTS, BINDING_ALIGNMENT } from './usage.ts';

const ARENA_BYTES = 2 ** 18;
const MAX_BIND_GROUPS = 1024;

/** A whole block, a table small enough to travel with the uniforms, or a part of any buffer. */
export type Resource = Block | Table | (GPUBufferBinding & { readonly kind: 'range' });

/** One dispatch, with its memory. */
export interface Launch {
  readonly pipeline: Pipeline;
  readonly uniformBytes: number;
  /** Writes the uniform block from word `at` of a buffer that `ints` and `floats` both view. */
  writeUniforms(ints: Int32Array, floats: Float32Array, at: number): void;
  /** From binding 1 up. */
  readonly resources: readonly Resource[];
  readonly groups: readonly number[];
  /** Where the GPU finds the grid, in place of `groups`. */
  readonly indirect?: { readonly block: Block; readonly offset: number } | undefined;
  readonly cost: number;
}

/** Bind groups by the ids of their pipeline and then of each block. Numbers are looked up faster than a joined key. */
interface GroupTree {
  branches?: Map<number, GroupTree>;
  group?: GPUBindGroup;
}

/** No block has this id. An offset and a size follow it. */
const IN_ARENA = 0;

function branch(tree: GroupTree, id: number): GroupTree {
  let next = (tree.branches ??= new Map()).get(id);
  if (!next) tree.branches.set(id, (next = {}));
  return next;
}

/**
 * Records every dispatch that the library makes. Each one's uniforms and small tables get their own part of one
 * buffer, which is uploaded with the submit, so calls in a batch never see each other's arguments.
 */
export class Dispatcher {
  readonly #device: GPUDevice;
  readonly #batch: Batch;
  readonly #arena: GPUBuffer;
  readonly #ints = new Int32Array(ARENA_BYTES / 4);
  readonly #floats = new Float32Array(this.#ints.buffer);
  #groups: GroupTree = {};
  #groupCount = 0;
  /** Browsers take a typed array faster than a list. */
  readonly #offset = new Uint32Array(1);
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
    batch.onDestroy = (): void => this.#forgetGroups();
    batch.onSubmit = (): void => {
      if (this.#used > 0) device.queue.writeBuffer(this.#arena, 0, this.#ints, 0, this.#used / 4);
      this.#used = 0;
    };
  }

  record(launch: Launch, outcome: Outcome, descriptor?: GPUComputePassDescriptor): void {
    if (this.#failure) throw this.#failure;
    const { pipeline, uniformBytes, resources, groups, indirect } = launch;
    // These may submit, which empties the arena.
    this.#batch.track(outcome);
    let bytes = uniformBytes + BINDING_ALIGNMENT;
    for (const { kind } of resources) if (kind === 'table') bytes += SMALL_TABLE_BYTES;
    if (this.#used + bytes > ARENA_BYTES) this.#batch.flush();
    this.#batch.spend(launch.cost);

    const uniforms = this.#reserve(uniformBytes);
    launch.writeUniforms(this.#ints, this.#floats, uniforms / 4);
    const bindGroup = this.#bindGroupOf(launch);
    const pass = this.#batch.pass(outcome, pipeline.compute, descriptor);
    this.#offset[0] = uniforms;
    pass.setBindGroup(0, bindGroup, this.#offset, 0, 1);
    if (indirect) pass.dispatchWorkgroupsIndirect(bufferOf(indirect.block), indirect.offset);
    else pass.dispatchWorkgroups(groups[0], groups[1], groups[2] ?? 1);
  }

  destroy(): void {
    this.#batch.destroy(this.#arena);
  }

  #reserve(bytes: number): number {
    const offset = this.#used;
    this.#used += roundUp(bytes, BINDING_ALIGNMENT);
    return offset;
  }

  /** Copies a table into the arena, and gives its offset. */
  #place({ data, bytes }: Table): number {
    const offset = this.#reserve(bytes);
    (data instanceof Float32Array ? this.#floats : this.#ints).set(data, offset / 4);
    return offset;
  }

  #bindGroupOf({ pipeline, uniformBytes, resources }: Launch): GPUBindGroup {
    const firstTable = this.#used;
    if (this.#groupCount >= MAX_BIND_GROUPS) this.#forgetGroups();
    let known = branch(this.#groups, pipeline.id);
    // A range may be of the caller's buffer, which a cached group would keep alive.
    let isReusable = true;
    for (const resource of resources) {
      if (resource.kind === 'range') isReusable = false;
      else if (resource.kind === 'table')
        known = branch(branch(branch(known, IN_ARENA), this.#place(resource)), resource.bytes);
      else if (resource.failure) throw resource.failure;
      else known = branch(known, resource.id);
    }
    if (isReusable && known.group) return known.group;

    let offset = firstTable;
    const bindingOf = (resource: Resource): GPUBufferBinding => {
      if (resource.kind === 'resident') return { buffer: resource.buffer };
      if (resource.kind === 'range')
        return { buffer: resource.buffer, offset: resource.offset ?? 0, size: resource.size };
      const binding = { buffer: this.#arena, offset, size: resource.bytes };
      offset += roundUp(resource.bytes, BINDING_ALIGNMENT);
      return binding;
    };
    const bindings = [{ buffer: this.#arena, size: uniformBytes }, ...resources.map(bindingOf)];
    const entries = bindings.map((resource, binding) => ({ binding, resource }));
    const group = this.#device.createBindGroup({ layout: pipeline.layout, entries });
    this.#groupCount++;
    if (isReusable) known.group = group;
    return group;
  }

  #forgetGroups(): void {
    this.#groups = {};
    this.#groupCount = 0;
  }
}
