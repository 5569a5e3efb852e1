import { MAX_COST } from '../plan/commands.ts';

/** About how long one slice of a long job may keep other work off the GPU. */
const SLICE_MS = 50;
const MOST_GROWTH = 8;

/**
 * Sizes the slices of long jobs. The GPU runs its queue in order, so a draw can get in only where a job waits.
 * Each wait has a price, 100 ms in Firefox, so a quick GPU gets longer slices.
 */
export class Pacer {
  /** The taps to record before waiting. */
  sliceCost: number = MAX_COST;
  #shortestWaitMs = Infinity;

  /** Learns from a wait that took `ms` for `cost` taps. */
  observe(cost: number, ms: number): void {
    this.#shortestWaitMs = Math.min(this.#shortestWaitMs, ms);
    if (cost < MAX_COST) return;
    const wantedMs = Math.max(SLICE_MS, 2 * Math.min(this.#shortestWaitMs, 2 * SLICE_MS));
    this.sliceCost = Math.max(MAX_COST, cost * Math.min(MOST_GROWTH, wantedMs / ms));
  }
}
