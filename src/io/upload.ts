import type { Outcome } from '../gpu/commands.ts';
import type { Engine } from '../gpu/engine.ts';
import { blockOf } from '../gpu/store.ts';
import { MAP_MODE_WRITE, UPLOAD } from '../gpu/usage.ts';
import { bandRect, type Surface } from '../plan/surface.ts';
import { copyRows } from './rows.ts';

/** Between these sizes a mapped buffer, once reused, is about three times as fast as `writeBuffer`. */
const SMALLEST_STAGED = 2 ** 20;
const LARGEST_STAGED = 2 ** 27;
/** Bounds the host's own copy where rows need padding. */
const CHUNK_BYTES = 2 ** 24;

/** Copies tightly packed rows into a surface. The caller may reuse `data` at once. */
export function upload(engine: Engine, data: Uint8Array, surface: Surface, outcome: Outcome): void {
  const { pool, commands } = engine;
  const { stride, rect, bands } = surface;
  const rowBytes = data.length / rect.height;
  const rowsFrom = (row: number): Uint8Array => data.subarray(row * rowBytes);
  const size = stride * rect.height;

  const staged = size >= SMALLEST_STAGED && size <= LARGEST_STAGED && pool.sizeOf(size) <= pool.available;
  if (staged && bands.length === 1) {
    const staging = pool.acquire(size, UPLOAD);
    try {
      copyRows(
        data,
        rowBytes,
        new Uint8Array(staging.buffer.getMappedRange(0, size)),
        stride,
        rowBytes,
        rect.height,
      );
      staging.buffer.unmap();
      commands.encoder(outcome).copyBufferToBuffer(staging.buffer, 0, blockOf(bands[0]).buffer, 0, size);
    } catch (error) {
      pool.discard(staging);
      throw error;
    }
    commands.flush();
    pool.releaseAfter(staging, staging.buffer.mapAsync(MAP_MODE_WRITE));
    return;
  }

  const chunkRows = Math.ceil(CHUNK_BYTES / stride);
  const padded = stride > rowBytes && new Uint8Array(Math.min(chunkRows, rect.height) * stride);
  commands.direct(outcome, ({ queue }) =>
    bands.forEach((band, index) => {
      const { y, height } = bandRect(surface, index);
      for (let row = 0; row < height; row += chunkRows) {
        const rows = Math.min(chunkRows, height - row);
        if (padded) copyRows(rowsFrom(y + row), rowBytes, padded, stride, rowBytes, rows);
        queue.writeBuffer(blockOf(band).buffer, row * stride, padded || rowsFrom(y + row), 0, rows * stride);
      }
    }),
  );
}
