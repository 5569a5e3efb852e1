import { WgcvError } from '../core/errors.ts';
import type { DataArray } from '../core/step.ts';
import type { Command } from './commands.ts';
import type { Schedule } from './schedule.ts';
import type { Memory, Request } from './surface.ts';

// The last phase: requests for memory become buffers, which they take in turn.

/** Host arrays up to this size travel with a dispatch's uniforms, and need no buffer. */
export const SMALL_TABLE_BYTES: number = 2 ** 14;
/** A result may take over a buffer up to this much larger than it needs. */
const KEPT_SLACK = 1.1;

export interface PlannedBuffer {
  readonly bytes: number;
  /** Its last request outlives the plan. */
  readonly kept: boolean;
}

export interface Buffers {
  readonly buffers: readonly PlannedBuffer[];
  /** For each request, by its index: the place of its buffer in `buffers`. */
  readonly bufferOf: readonly number[];
  /** The host arrays that need a buffer of their own, each once. */
  readonly tables: readonly DataArray[];
}

function memoryOf(command: Command): readonly Memory[] {
  return command.kind === 'clear' ? [command.memory] : command.bindings;
}

function tablesOf(commands: readonly Command[], bindingBytes: number): DataArray[] {
  const tables: DataArray[] = [];
  for (const command of commands) {
    if (command.kind === 'clear') continue;
    for (const memory of command.bindings) {
      if (memory.kind !== 'table') continue;
      if (memory.bytes > bindingBytes) {
        const table = `${command.program.parts[0].step.name}: its arguments need a table of ${memory.bytes} bytes`;
        throw new WgcvError('limit', `${table}, but the device binds ${bindingBytes}`);
      }
      if (memory.bytes > SMALL_TABLE_BYTES && !tables.includes(memory.data)) tables.push(memory.data);
    }
  }
  return tables;
}

/** A buffer is free again after its last use, band by band, so a pass can write where its input has been. */
export function assignBuffers({ commands, requestCount }: Schedule, bindingBytes: number): Buffers {
  const buffers: { bytes: number; kept: boolean }[] = [];
  const bufferOf: number[] = Array(requestCount);
  const lastUse: (Command | undefined)[] = Array(requestCount);
  /** Smallest first. */
  const free: number[] = [];

  const take = ({ bytes, kept }: Request): number => {
    // The smallest that is large enough, else the largest.
    const place = kept
      ? free.findLastIndex((index) => buffers[index].bytes <= bytes * KEPT_SLACK)
      : free.findIndex((index, at) => buffers[index].bytes >= bytes || at === free.length - 1);
    if (place < 0) return buffers.push({ bytes, kept }) - 1;
    const [index] = free.splice(place, 1);
    buffers[index] = { bytes: Math.max(buffers[index].bytes, bytes), kept };
    return index;
  };

  for (const command of commands) {
    for (const memory of memoryOf(command)) if (memory.kind === 'request') lastUse[memory.index] = command;
  }
  for (const command of commands) {
    const used = memoryOf(command);
    for (const memory of used) if (memory.kind === 'request') bufferOf[memory.index] ??= take(memory);
    for (const memory of used) {
      if (memory.kind !== 'request' || memory.kept || lastUse[memory.index] !== command) continue;
      lastUse[memory.index] = undefined;
      free.push(bufferOf[memory.index]);
      free.sort((a, b) => buffers[a].bytes - buffers[b].bytes);
    }
  }
  return { buffers, bufferOf, tables: tablesOf(commands, bindingBytes) };
}
