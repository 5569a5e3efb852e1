import type { Outcome } from '../gpu/commands.ts';
import type { Engine } from '../gpu/engine.ts';
import { blockOf } from '../gpu/store.ts';
import { bandRect, type Surface } from '../plan/surface.ts';
import { copyRows } from './rows.ts';

/** Bounds the host's own copy where rows need padding. */
const CHUNK_BYTES = 2 ** 24;

/** Copies tightly packed rows into a surface. The caller may reuse `data` at once. */
export function upload(engine: Engine, data: Uint8Array, surface: Surface, outcome: Outcome): void {
  const { commands } = engine;
  const { stride, rect, bands } = surface;
  const rowBytes = data.length / rect.height;
  const rowsFrom = (row: number): Uint8Array => data.subarray(row * rowBytes);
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
