import { WgcvError } from '../core/errors.ts';
import { clamp } from '../core/format.ts';
import { areaOf, type Rect } from '../core/rect.ts';
import type { Program } from '../wgsl/program.ts';
import { MAX_COST, type BoundView, type Command, type Dispatch } from './commands.ts';
import type { Memory } from './surface.ts';

/** Chromium takes about 1 ms to check an indirect dispatch, so over a shorter list it is quicker to idle threads. */
export const LEAST_INDIRECT_THREADS: number = 2 ** 22;

function groupsOf({ parts, run, rows, workgroup }: Program, tile: Rect): readonly [number, number] {
  return (
    parts[0].code.groups?.(tile) ?? [
      Math.ceil(tile.width / (run * workgroup[0])),
      Math.ceil(tile.height / (rows * workgroup[1])),
    ]
  );
}

/** Whether one dispatch of the program can take the tile. A line of threads is cut by other means. */
export function fitsOneDispatch(program: Program, tile: Rect, maxGroups: number): boolean {
  if (program.parts[0].code.threads !== undefined) return true;
  const [across, down] = groupsOf(program, tile);
  return program.cost * areaOf(tile) <= MAX_COST && across <= maxGroups && down <= maxGroups;
}

/** What a dispatch binds. */
export interface Operands {
  readonly outputs: readonly BoundView[];
  readonly scratch: Readonly<Record<string, Memory>>;
  readonly inputs: readonly BoundView[];
}

function bindingsOf(
  { scratch: names, reads, tables }: Program,
  { outputs, scratch, inputs }: Operands,
): Memory[] {
  const bindings: Memory[] = [];
  for (const { bands } of outputs) bindings.push(bands[0]);
  for (const name in names) bindings.push(scratch[name]);
  for (let index = 0; index < reads.length; index++)
    for (const band of inputs[index].bands) bindings.push(band);
  for (const data of tables) bindings.push({ kind: 'table', bytes: data.byteLength, data });
  return bindings;
}

/** `units` counts its pixels, or the threads of its line. */
function dispatchOf(
  program: Program,
  tile: Rect,
  operands: Operands,
  groups: Dispatch['groups'],
  units: number,
  line?: Dispatch['line'],
  indirect?: Dispatch['indirect'],
): Dispatch {
  const { outputs, inputs } = operands;
  const bindings = bindingsOf(program, operands);
  return {
    kind: 'dispatch',
    program,
    tile,
    groups,
    line,
    round: 0,
    outputs,
    inputs,
    bindings,
    indirect,
    cost: program.cost * units,
  };
}

/** A line of threads, in stretches that are each short enough. */
function addLine(
  dispatches: Command[],
  program: Program,
  tile: Rect,
  operands: Operands,
  maxGroups: number,
): void {
  const threads = program.parts[0].code.threads!;
  const read =
    typeof threads === 'number' ? -1 : program.reads.findIndex(({ name }) => name === threads.itemsOf);
  const count = typeof threads === 'number' ? threads : program.reads[read].input.list!.capacity;
  const indirect =
    read < 0 || count < LEAST_INDIRECT_THREADS
      ? undefined
      : { memory: operands.inputs[read].bands[0], offset: 0 };
  const [size] = program.workgroup;
  const stretch =
    size * clamp(Math.floor(MAX_COST / program.cost / size), 1, indirect ? Infinity : maxGroups);
  for (let first = 0; first < count; first += stretch) {
    const length = Math.min(stretch, count - first);
    const groups = [Math.ceil(length / size), 1] as const;
    dispatches.push(dispatchOf(program, tile, operands, groups, length, [first, first + length], indirect));
  }
}

/**
 * Adds the dispatches that run a program on a tile. There are several if the tile could not be cut small enough,
 * since a system resets a GPU that one dispatch keeps busy for too long. They share the tile's memory.
 */
export function addDispatches(
  dispatches: Command[],
  program: Program,
  tile: Rect,
  operands: Operands,
  maxGroups: number,
): void {
  const { code, step } = program.parts[0];
  if (code.threads !== undefined) return addLine(dispatches, program, tile, operands, maxGroups);
  const groups = groupsOf(program, tile);
  const [across, down] = groups;
  if (across > maxGroups || (down > maxGroups && code.groups)) {
    throw new WgcvError(
      'limit',
      `${step.name}: needs ${Math.max(across, down)} workgroups a side, over ${maxGroups}`,
    );
  }
  const cost = program.cost * areaOf(tile);
  if (code.groups || (cost <= MAX_COST && down <= maxGroups)) {
    dispatches.push(dispatchOf(program, tile, operands, groups, areaOf(tile)));
    return;
  }
  const rows =
    program.rows * program.workgroup[1] * clamp(Math.floor((down * MAX_COST) / cost) - 1, 1, maxGroups);
  for (let row = 0; row < tile.height; row += rows) {
    const slice = { ...tile, y: tile.y + row, height: Math.min(rows, tile.height - row) };
    dispatches.push(dispatchOf(program, slice, operands, groupsOf(program, slice), areaOf(slice)));
  }
}
