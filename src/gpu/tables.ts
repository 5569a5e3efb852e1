import type { DataArray } from '../core/step.ts';
import type { Batch, Outcome } from './batch.ts';
import type { Block, Droppable, Pool } from './pool.ts';

/** Enough for a recipe's tables, and few enough that those of a moving slider soon recycle their buffers. */
const MAX_TABLES = 16;

interface Table extends Droppable {
  readonly block: Block;
}

/** Keeps the most recently used large host arrays on the GPU, so that each is uploaded once. */
export class Tables {
  readonly #pool: Pool;
  readonly #batch: Batch;
  readonly #tables = new Map<DataArray, Table>();

  constructor(pool: Pool, batch: Batch) {
    this.#pool = pool;
    this.#batch = batch;
  }

  /** Takes the array's buffer, uploading it if need be. `give` it back after use. */
  take(data: DataArray, outcome: Outcome): Block {
    const table = this.#tables.get(data);
    if (table && !table.block.failure) {
      this.#forget(data, table);
      return table.block;
    }
    table?.drop();
    const block = this.#pool.acquire(data.byteLength);
    try {
      this.#batch.direct(outcome, ({ queue }) => queue.writeBuffer(block.buffer, 0, data));
    } catch (error) {
      this.#pool.release(block);
      throw error;
    }
    return block;
  }

  give(data: DataArray, block: Block): void {
    // Jobs that ran side by side each uploaded it.
    this.#tables.get(data)?.drop();
    const drop = (): void => {
      this.#forget(data, table);
      this.#pool.release(block);
    };
    const table = { block, droppableBytes: block.bytes, drop };
    this.#tables.set(data, table);
    this.#pool.droppable.add(table);
    if (this.#tables.size > MAX_TABLES) this.#tables.values().next().value!.drop();
  }

  #forget(data: DataArray, table: Table): void {
    this.#tables.delete(data);
    this.#pool.droppable.delete(table);
  }
}
