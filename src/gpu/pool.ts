import { messageOf, overBudget, WgcvError } from '../core/errors.ts';
import { sizeClass } from '../plan/surface.ts';
import type { Commands } from './commands.ts';
import { PIXELS, UPLOAD } from './usage.ts';

export interface Block {
  readonly buffer: GPUBuffer;
  readonly bytes: number;
  readonly usage: number;
  /** Names the buffer in the keys of bind groups. */
  readonly id: number;
  /** Set when the device turns out to have refused it. */
  broken: boolean;
}

/** Memory that can be computed or uploaded again. */
export interface Droppable {
  /** What dropping it now would free. */
  readonly droppableBytes: number;
  drop(): void;
}

/** All of a context's buffers, within a byte budget. */
export class Pool {
  readonly budget: number;
  /** Least recently used first. */
  readonly droppable: Set<Droppable> = new Set();
  totalBytes = 0;
  liveBytes = 0;
  peakBytes = 0;
  created = 0;
  readonly #device: GPUDevice;
  readonly #commands: Commands;
  readonly #largest: number;
  readonly #all = new Set<Block>();
  /** Least recently used first. */
  #idle: Block[] = [];
  #idleBytes = 0;

  constructor(device: GPUDevice, commands: Commands, budget: number, largest: number) {
    this.#device = device;
    this.#commands = commands;
    this.budget = budget;
    this.#largest = largest;
  }

  /** The bytes that could be had by dropping all that is idle or cached. */
  get available(): number {
    let bytes = this.budget - this.totalBytes + this.#idleBytes;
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

  /** A buffer of at least `bytes`, holding anything. An upload buffer comes mapped. */
  acquire(bytes: number, usage: number = PIXELS): Block {
    const size = this.sizeOf(bytes);
    for (;;) {
      const index = this.#idle.findLastIndex((block) => block.bytes === size && block.usage === usage);
      if (index >= 0) {
        const block = this.#takeIdle(index);
        if (!block.broken) return block;
        this.discard(block);
      } else if (this.totalBytes + size <= this.budget) {
        return this.#create(size, usage);
      } else {
        this.#dropOne(size);
      }
    }
  }

  /** Takes a buffer back. Commands run in order, so it can be reused before the GPU has finished with it. */
  release(block: Block): void {
    if (block.broken) return this.discard(block);
    if (!this.#all.has(block)) return;
    this.#idle.push(block);
    this.#idleBytes += block.bytes;
  }

  /** Takes a buffer back that is usable once `ready` resolves. Until then it can only be dropped. */
  releaseAfter(block: Block, ready: Promise<unknown>): void {
    const drop = (): void => {
      this.droppable.delete(waiting);
      this.discard(block);
    };
    const waiting = { droppableBytes: block.bytes, drop };
    this.droppable.add(waiting);
    ready.then(() => this.droppable.delete(waiting) && this.release(block), drop);
  }

  discard(block: Block): void {
    if (!this.#all.delete(block)) return;
    this.totalBytes -= block.bytes;
    this.#commands.destroy(block.buffer);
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

  #create(size: number, usage: number): Block {
    const outOfMemory = (cause: unknown): WgcvError =>
      new WgcvError('memory', `the device could not allocate ${size} bytes (${messageOf(cause)})`, { cause });
    let block: Block | undefined;
    this.#device.pushErrorScope('out-of-memory');
    try {
      const buffer = this.#device.createBuffer({ size, usage, mappedAtCreation: usage === UPLOAD });
      block = { buffer, bytes: size, usage, id: ++this.created, broken: false };
    } catch (error) {
      throw outOfMemory(error);
    } finally {
      this.#commands.watchScope((error) => {
        if (block) block.broken = true;
        // The device is short of memory, whatever the budget says.
        while (this.#idle.length > 0) this.discard(this.#takeIdle(0));
        return outOfMemory(error);
      });
    }
    this.#all.add(block);
    this.totalBytes += size;
    this.peakBytes = Math.max(this.peakBytes, this.totalBytes);
    return block;
  }
}
