import type { Slot } from './surface.ts';

/** Memory that a plan asks for, before it is known which buffer that will be. */
export interface Request extends Slot {
  /** It outlives the plan. */
  readonly kept: boolean;
  buffer?: Slot;
  lastUse?: Slot[];
}

/**
 * Replaces each request in `uses`, which are in the order of running, by a buffer, and returns the buffers.
 * A buffer is free again after its last use, band by band, so a pass can write where its input has been.
 */
export function shareBuffers(uses: readonly Slot[][]): Slot[] {
  const buffers: Slot[] = [];
  const free: Slot[] = [];
  const take = ({ bytes, kept }: Request): Slot => {
    // The smallest that is large enough, else the largest. A result must not hold on to much more than it needs.
    const index = kept
      ? free.findLastIndex((slot) => slot.bytes <= bytes * 1.1)
      : free.findIndex((slot, at) => slot.bytes >= bytes || at === free.length - 1);
    const buffer = index < 0 ? buffers[buffers.push({ bytes }) - 1] : free.splice(index, 1)[0];
    buffer.bytes = Math.max(buffer.bytes, bytes);
    return buffer;
  };

  for (const use of uses) for (const slot of use) if ('kept' in slot) (slot as Request).lastUse = use;
  for (const use of uses) {
    const done: Slot[] = [];
    (use as Request[]).forEach((request, index) => {
      if (!request.lastUse) return;
      const buffer = (use[index] = request.buffer ??= take(request));
      if (request.lastUse === use && !request.kept && !done.includes(buffer)) done.push(buffer);
    });
    if (free.push(...done) > 1) free.sort((a, b) => a.bytes - b.bytes);
  }
  return buffers;
}
