import type { Slot } from './surface.ts';

/** Hands out a plan's temporary buffers, reusing each once its last reader has been planned. */
export class Temporaries {
  readonly all: Slot[] = [];
  readonly #free: Slot[] = [];

  /** The smallest free slot that is large enough; else the largest, grown; else a new one. */
  readonly take = (bytes: number): Slot => {
    const free = this.#free;
    const fitting = free.findIndex((slot) => slot.bytes >= bytes);
    const [reused] = free.splice(fitting, 1);
    if (!reused) return this.all[this.all.push({ bytes }) - 1];
    reused.bytes = Math.max(reused.bytes, bytes);
    return reused;
  };

  give(slots: readonly Slot[]): void {
    if (slots.length === 0) return;
    this.#free.push(...slots);
    this.#free.sort((a, b) => a.bytes - b.bytes);
  }
}
