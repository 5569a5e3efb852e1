import shader from '../../shaders/io/copy-rows.wgsl';
import { roundUp } from '../core/format.ts';
import type { Engine } from '../gpu/engine.ts';
import { COPY_DST, COPY_SRC, STORAGE } from '../gpu/usage.ts';

/** Where rows lie in a buffer. */
export interface Rows {
  readonly buffer: GPUBuffer;
  readonly offset: number;
  readonly stride: number;
}

/** WebGPU's default alignment of binding offsets. */
const BINDING_ALIGNMENT = 256;
/** Each thread of the kernel's 128 moves about four words. */
const GROUP_BYTES = 2048;

const pipelines = /* @__PURE__ */ new WeakMap<GPUDevice, GPUComputePipeline>();

/** Compiled synchronously, because a snapshot cannot wait. */
function pipelineOf(device: GPUDevice): GPUComputePipeline {
  if (!pipelines.has(device)) {
    const module = device.createShaderModule({ code: shader.code });
    pipelines.set(device, device.createComputePipeline({ layout: 'auto', compute: { module } }));
  }
  return pipelines.get(device)!;
}

export function rowsFrom(rows: Rows, first: number): Rows {
  return { ...rows, offset: rows.offset + first * rows.stride };
}

/** Whether copy commands, which move whole words, can reach these rows. */
export function inWords({ offset, stride }: Omit<Rows, 'buffer'>, rowBytes: number): boolean {
  return (offset | stride | rowBytes) % 4 === 0;
}

function bindingOf(
  { buffer, offset, stride }: Rows,
  rowBytes: number,
  count: number,
): Required<GPUBufferBinding> {
  const start = offset - (offset % BINDING_ALIGNMENT);
  return { buffer, offset: start, size: roundUp(offset + (count - 1) * stride + rowBytes, 4) - start };
}

function dispatchCopy(
  engine: Engine,
  encoder: GPUCommandEncoder,
  from: Rows,
  to: Rows,
  rowBytes: number,
  count: number,
): void {
  const { device, limits } = engine;
  const [source, target] = [bindingOf(from, rowBytes, count), bindingOf(to, rowBytes, count)];
  const values = [
    from.offset - source.offset,
    from.stride,
    to.offset - target.offset,
    to.stride,
    rowBytes,
    count,
  ];
  const size = values.length * 4;
  const buffer = engine.batch.allocate(size, () => device.createBuffer({ size, usage: STORAGE | COPY_DST }));
  device.queue.writeBuffer(buffer, 0, new Uint32Array(values));
  // After the submit, which is in the same task.
  queueMicrotask(() => buffer.destroy());

  const pipeline = pipelineOf(device);
  const entries = [{ buffer }, source, target].map((resource, binding) => ({ binding, resource }));
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(Math.min(limits.maxGroups, Math.ceil(target.size / GROUP_BYTES)));
  pass.end();
  engine.batch.dispatches++;
}

/** Copies `count` rows by the cheapest means that the buffers allow. No byte between the rows changes. */
export function copyBufferRows(
  engine: Engine,
  encoder: GPUCommandEncoder,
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
    encoder.copyBufferToBuffer(from.buffer, from.offset, to.buffer, to.offset, rowBytes * count);
  } else if (from.buffer.usage & to.buffer.usage & STORAGE) {
    const room = engine.limits.bindingBytes - BINDING_ALIGNMENT - 4;
    const batch = Math.max(1, Math.floor(room / Math.max(from.stride, to.stride)));
    for (let row = 0; row < count; row += batch) {
      dispatchCopy(
        engine,
        encoder,
        rowsFrom(from, row),
        rowsFrom(to, row),
        rowBytes,
        Math.min(batch, count - row),
      );
    }
  } else {
    for (let row = 0; row < count; row++) {
      encoder.copyBufferToBuffer(
        from.buffer,
        rowsFrom(from, row).offset,
        to.buffer,
        rowsFrom(to, row).offset,
        rowBytes,
      );
    }
  }
}
