import shader from '../../shaders/io/copy-rows.wgsl';
import { roundUp } from '../core/format.ts';
import type { Outcome } from '../gpu/batch.ts';
import type { PipelineSource } from '../gpu/device-manager.ts';
import type { Launch } from '../gpu/dispatcher.ts';
import type { Engine } from '../gpu/engine.ts';
import { BINDING_ALIGNMENT, COPY_DST, COPY_SRC, STORAGE } from '../gpu/usage.ts';

/** Where rows lie in a buffer. */
export interface Rows {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly stride: number;
}

/** Each thread of the kernel's 128 moves about four words. */
const GROUP_BYTES = 2048;

const COPY_ROWS: PipelineSource = {
  key: 'copyRows',
  module: () => ({
    label: 'copyRows',
    files: [shader],
    entryPoint: 'main',
    overrides: {},
    storage: ['read-only-storage', 'storage'],
  }),
};

export function rowsFrom(rows: Rows, first: number): Rows {
  return { ...rows, offset: rows.offset + first * rows.stride };
}

/** Whether copy commands, which move whole words, can reach these rows. */
export function inWords({ offset, stride }: Omit<Rows, 'buffer'>, rowBytes: number): boolean {
  return (offset | stride | rowBytes) % 4 === 0;
}

function rangeOf(
  { buffer, offset, stride }: Rows,
  rowBytes: number,
  count: number,
): Required<GPUBufferBinding> {
  const start = offset - (offset % BINDING_ALIGNMENT);
  return { buffer, offset: start, size: roundUp(offset + (count - 1) * stride + rowBytes, 4) - start };
}

function dispatchCopy(
  engine: Engine,
  outcome: Outcome,
  from: Rows,
  to: Rows,
  rowBytes: number,
  count: number,
): void {
  const { manager, dispatcher, limits } = engine;
  const [source, target] = [rangeOf(from, rowBytes, count), rangeOf(to, rowBytes, count)];
  const uniforms = [
    from.offset - source.offset,
    from.stride,
    to.offset - target.offset,
    to.stride,
    rowBytes,
    count,
  ];
  const launch: Launch = {
    // A snapshot cannot wait for the compiler.
    pipeline: manager.find(COPY_ROWS.key!) ?? manager.compileNow(COPY_ROWS),
    uniformBytes: 4 * uniforms.length,
    writeUniforms: (ints, _, at) => ints.set(uniforms, at),
    resources: [source, target].map((range) => ({ kind: 'range', ...range })),
    groups: [Math.min(limits.maxGroups, Math.ceil(target.size / GROUP_BYTES)), 1],
    cost: rowBytes * count,
  };
  dispatcher.record(launch, outcome);
}

/** Copies `count` rows by the cheapest means that the buffers allow. No byte between the rows changes. */
export function copyBufferRows(
  engine: Engine,
  outcome: Outcome,
  from: Rows,
  to: Rows,
  rowBytes: number,
  count: number,
): void {
  const copyable = from.buffer.usage & COPY_SRC && to.buffer.usage & COPY_DST;
  if (
    copyable &&
    from.stride === rowBytes &&
    to.stride === rowBytes &&
    inWords(from, rowBytes) &&
    inWords(to, rowBytes)
  ) {
    engine.batch
      .encoder(outcome)
      .copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, rowBytes * count);
  } else if (from.buffer.usage & to.buffer.usage & STORAGE) {
    const room = engine.limits.bindingBytes - BINDING_ALIGNMENT - 4;
    const batch = Math.max(1, Math.floor(room / Math.max(from.stride, to.stride)));
    for (let row = 0; row < count; row += batch) {
      dispatchCopy(
        engine,
        outcome,
        rowsFrom(from, row),
        rowsFrom(to, row),
        rowBytes,
        Math.min(batch, count - row),
      );
    }
  } else {
    for (let row = 0; row < count; row++) {
      engine.batch
        .encoder(outcome)
        .copyBufferToBuffer(
          from.buffer,
          rowsFrom(from, row).offset,
          to.buffer,
          rowsFrom(to, row).offset,
          rowBytes,
        );
    }
  }
}
