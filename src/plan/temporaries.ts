import type { Command } from './commands.ts';
import type { Slot } from './surface.ts';

/** A buffer that requests take in turn. */
export interface Shared extends Slot {
  /** Its last request outlives the plan. */
  lasts: boolean;
}

/** Memory that a plan asks for, before it is known which buffer that will be. */
export interface Request extends Slot {
  /** It outlives the plan. */
  readonly kept: boolean;
  buffer?: Shared;
  lastUse?: Command;
}

/**
 * Replaces each request in the commands by a buffer, and returns the buffers. A buffer is free again after
 * its last use, band by band, so a pass can write where its input has been.
 */
export function shareBuffers(commands: readonly Command[]): Shared[] {
  const buffers: Shared[] = [];
  /** Smallest first. */
  const free: Shared[] = [];
  const take = ({ bytes, kept }: Request): Shared => {
    // The smallest that is large enough, else the largest. A result must not hold on to much more than it needs.
    const index = kept
      ? free.findLastIndex((slot) => slot.bytes <= bytes * 1.1)
      : free.findIndex((slot, at) => slot.bytes >= bytes || at === free.length - 1);
    const buffer = index < 0 ? buffers[buffers.push({ bytes, lasts: kept }) - 1] : free.splice(index, 1)[0];
    buffer.bytes = Math.max(buffer.bytes, bytes);
    buffer.lasts = kept;
    return buffer;
  };

  for (const command of commands) {
    for (const slot of command.slots) if ('kept' in slot) (slot as Request).lastUse = command;
  }
  for (const command of commands) {
    const slots = command.slots as Request[];
    const done = slots.filter((slot) => slot.lastUse === command && !slot.kept);
    slots.forEach((slot, index) => {
      if (slot.lastUse) command.slots[index] = slot.buffer ??= take(slot);
    });
    for (const { buffer } of done) if (!free.includes(buffer!)) free.push(buffer!);
    free.sort((a, b) => a.bytes - b.bytes);
  }
  return buffers;
}
