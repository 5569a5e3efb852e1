import type { DataArray } from '../core/step.ts';
import type { Plan } from '../plan/plan.ts';
import type { Memory, Surface } from '../plan/surface.ts';
import type { Outcome } from './batch.ts';
import type { Resource } from './dispatcher.ts';
import type { Engine } from './engine.ts';
import type { Block } from './pool.ts';

/** The memory behind a plan, while a job runs it. */
export class Allocation {
  readonly #engine: Engine;
  readonly #plan: Plan;
  /** For each of the plan's buffers, until it goes back to the pool or on to a store. */
  readonly #blocks: (Block | undefined)[] = [];
  #tables: Map<DataArray, Block> | undefined;

  constructor(engine: Engine, plan: Plan) {
    this.#engine = engine;
    this.#plan = plan;
  }

  acquire(outcome: Outcome): void {
    const { pool, tables } = this.#engine;
    for (const { bytes } of this.#plan.buffers) this.#blocks.push(pool.acquire(bytes));
    for (const data of this.#plan.tables) (this.#tables ??= new Map()).set(data, tables.take(data, outcome));
  }

  resourceOf(memory: Memory): Resource {
    return memory.kind === 'table' ? (this.#tables?.get(memory.data) ?? memory) : this.blockOf(memory);
  }

  blockOf(memory: Memory): Block {
    // The planner sees a block only as resident memory.
    return memory.kind === 'request' ? this.#blocks[this.#plan.bufferOf[memory.index]]! : (memory as Block);
  }

  surfaceOf({ rect, stride, bandRows, bands }: Surface): Surface<Block> {
    return { rect, stride, bandRows, bands: bands.map((band) => this.blockOf(band)) };
  }

  /** Leaves the surface's blocks to a new owner. */
  disown({ bands }: Surface<Block>): void {
    for (const band of bands) this.#blocks[this.#blocks.indexOf(band)] = undefined;
  }

  /** Gives back all but the results, or else those too. */
  release(results: boolean): void {
    const { pool, tables } = this.#engine;
    this.#tables?.forEach((block, data) => tables.give(data, block));
    this.#tables = undefined;
    this.#blocks.forEach((block, index) => {
      if (!block || (this.#plan.buffers[index].kept && !results)) return;
      pool.release(block);
      this.#blocks[index] = undefined;
    });
  }
}
