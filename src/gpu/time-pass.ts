import type { Job } from './job.ts';
import { MAP_MODE_READ, READBACK, TIMESTAMPS } from './usage.ts';

const BYTES = 16;

/**
 * Runs the compute pass that `record` makes, and gives its time in milliseconds. Without timestamp queries
 * that is by the host's clock, and includes a round trip to the GPU.
 */
export async function timePass(job: Job, record: (pass: GPUComputePassDescriptor) => void): Promise<number> {
  const { device, batch } = job.engine;
  if (!device.features.has('timestamp-query')) {
    await job.wait();
    const start = performance.now();
    record({});
    await job.wait();
    return performance.now() - start;
  }
  const resources: { destroy(): void }[] = [];
  const create = <T extends { destroy(): void }>(make: () => T): T => {
    const resource = batch.allocate(BYTES, make);
    resources.push(resource);
    return resource;
  };
  try {
    const querySet = create(() => device.createQuerySet({ type: 'timestamp', count: 2 }));
    const [resolved, staging] = [TIMESTAMPS, READBACK].map((usage) =>
      create(() => device.createBuffer({ size: BYTES, usage })),
    );
    record({ timestampWrites: { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 } });
    const encoder = batch.encoder(job.outcome);
    encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, staging, 0, BYTES);
    await job.wait(() => staging.mapAsync(MAP_MODE_READ));
    const [start, end] = new BigInt64Array(staging.getMappedRange());
    return Math.max(0, Number(end - start) / 1e6);
  } finally {
    for (const resource of resources) batch.destroy(resource);
  }
}
