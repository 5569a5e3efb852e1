import { overBudget, type WgcvError } from '../core/errors.ts';
import { sizeClass, type Resident } from '../plan/surface.ts';
import type { Batch } from './batch.ts';
import { POOLED, UPLOAD } from './usage.ts';

export interface Block extends Resident {
  readonly buffer: GPUBuffer;
  readonly usage: number;
  /** Names the buffer in the keys of bind groups. */
  readonly id: number;
  /** Set when the device turns out to have refused it. */
  failure?: WgcvError;
}

/** The block's buffer. Throws if the device has turned out to refuse it. */
export function bufferOf({ buffer, failure }: Block): GPUBuffer {
  if (failure) throw failure;
  return buffer;
}

/** Memory that can be computed or uploaded again. */
export interface Droppable {
  /** What dropping it now would free. */
  readonly droppableBytes: number;
  drop(): void;
}

/** The share of the budget that may lie idle, however little the work has needed at once. */
const IDLE_SHARE = 1 / 8;

/** All of a context's buffers, within a byte budget. */
export class Pool {
  readonly budget: number;
  /** Least recently used first. */
  readonly droppable: Set<Droppable> = new Set();
  totalBytes = 0;
  liveBytes = 0;
  /** Promised to jobs that will take it once their long work is recorded. */
  reservedBytes = 0;
  peakBytes = 0;
  created = 0;
  readonly #batch: Batch;
  readonly #largest: number;
  readonly #all = new Set<Block>();
  /** Least recently used first. */
  #idle: Block[] = [];
  #idleBytes = 0;
  /** The most bytes that have been in use at once. */
  #mostUsed = 0;

  constructor(batch: Batch, budget: number, largest: number) {
    this.#batch = batch;
    this.budget = budget;
    this.#largest = largest;
  }

  /** The bytes that could be had by dropping all that is idle or cached. */
  get available(): number {
    let bytes = this.budget - this.totalBytes + this.#idleBytes - this.reservedBytes;
    for (const item of this.droppable) bytes += item.droppableBytes;
    return bytes;
  }

  /** What `acquire` would count against the budget. */
  sizeOf(bytes: number): number {
    return sizeClass(bytes, this.#largest);
  }

  /** Throws if `bytes` more cannot be had. */
  expect(bytes: number): void {
    if (bytes > this.available) throw overBudget(bytes, this.available);
  }

  /** Makes room for memory that is destroyed again before anything else is acquired. */
  lend(bytes: number): void {
    while (this.totalBytes + bytes > this.budget) this.#dropOne(bytes);
    this.peakBytes = Math.max(this.peakBytes, this.totalBytes + bytes);
  }

  /** A buffer of at least `bytes`, holding anything. An upload buffer comes mapped. */
  acquire(bytes: number, usage: number = POOLED): Block {
    const size = this.sizeOf(bytes);
    for (;;) {
      const index = this.#idle.findLastIndex((block) => block.bytes === size && block.usage === usage);
      if (index >= 0) {
        const block = this.#takeIdle(index);
        if (!block.failure) return this.#use(block);
        this.discard(block);
      } else if (this.totalBytes + size <= this.budget) {
        // Sizes that have gone out of use would otherwise pile up to the budget.
        this.#trim(Math.max(this.budget * IDLE_SHARE, this.#mostUsed));
        return this.#use(this.#create(size, usage));
      } else {
        this.#dropOne(size);
      }
    }
  }

  /** Takes a buffer back. Commands run in order, so it can be reused before the GPU has finished with it. */
  release(block: Block): void {
    if (block.failure) return this.discard(block);
    if (!this.#all.has(block)) return;
    this.#idle.push(block);
    this.#idleBytes += block.bytes;
  }

  discard(block: Block): void {
    if (!this.#all.delete(block)) return;
    this.totalBytes -= block.bytes;
    this.#batch.destroy(block.buffer);
  }

  clear(): void {
    for (const block of this.#all) this.discard(block);
    this.droppable.clear();
    this.#idle = [];
    this.#idleBytes = this.liveBytes = 0;
  }

  #takeIdle(index: number): Block {
    const [block] = this.#idle.splice(index, 1);
    this.#idleBytes -= block.bytes;
    return block;
  }

  #dropOne(wanted: number): void {
    this.expect(wanted);
    if (this.#idle.length > 0) return this.discard(this.#takeIdle(0));
    for (const item of this.droppable) if (item.droppableBytes > 0) return item.drop();
  }

  #trim(idleBytes: number): void {
    while (this.#idleBytes > idleBytes) this.discard(this.#takeIdle(0));
  }

  #use(block: Block): Block {
    this.#mostUsed = Math.max(this.#mostUsed, this.totalBytes - this.#idleBytes);
    this.peakBytes = Math.max(this.peakBytes, this.totalBytes);
    return block;
  }

  #create(size: number, usage: number): Block {
    let block: Block | undefined;
    const buffer = this.#batch.allocate(
      size,
      (device) => device.createBuffer({ size, usage, mappedAtCreation: usage === UPLOAD }),
      (error) => {
        if (block) block.failure = error;
        // The device is short of memory, whatever the budget says.
        this.#trim(0);
      },
    );
    block = { kind: 'resident', buffer, bytes: size, usage, id: ++this.created };
    this.#all.add(block);
    this.totalBytes += size;
    return block;
  }
}
