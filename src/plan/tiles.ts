import { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import { shift, union, type Rect } from '../core/rect.ts';
import type { Scratch } from '../core/step.ts';
import { gatherRect } from './gather.ts';
import type { Node } from './graph.ts';
import { groupsOf, type Program } from './program.ts';
import { alignLeft, neededBy } from './regions.ts';
import { bytesOf, ROW_PIXELS } from './surface.ts';

/** The taps in one dispatch or submit: a fraction of a second on a slow GPU. */
export const MAX_COST: number = 2 ** 31;

export interface TileLimits {
  /** What one buffer must fit. */
  readonly bindingBytes: number;
  /** What one temporary should fit. */
  readonly tileBytes: number;
  readonly maxGroups: number;
}

/** A stored pass, last, after the streamed passes that feed it. */
export interface Stage {
  readonly passes: readonly Node[];
  readonly programs: ReadonlyMap<Node, readonly Program[]>;
}

/** The rectangle that each pass of a stage computes for one tile. */
export type Tile = Map<Node, Rect>;

export function scratchOf(pass: Node): [string, Scratch][] {
  const step = pass.members[0].step!;
  return step.kind === 'map' || !step.scratch ? [] : Object.entries(step.scratch);
}

/** The programs that run on every tile. */
export function tilePrograms(stage: Stage, pass: Node): readonly Program[] {
  const programs = stage.programs.get(pass)!;
  return pass.step!.kind === 'reduce' ? programs.slice(0, -1) : programs;
}

interface Demand {
  readonly tile: Tile;
  /** The largest temporary. */
  bytes: number;
  cost: number;
  groups: number;
}

function demandOf(stage: Stage, rect: Rect): Demand {
  const { passes } = stage;
  const demand: Demand = { tile: new Map([[passes.at(-1)!, rect]]), bytes: 0, cost: 0, groups: 0 };
  const { tile } = demand;
  const use = (bytes: number): void => void (demand.bytes = Math.max(demand.bytes, bytes));
  for (let index = passes.length - 1; index >= 0; index--) {
    const pass = passes[index];
    if (pass.streamed) {
      tile.set(pass, alignLeft(tile.get(pass)!, pass.image));
      use(bytesOf(pass.image, tile.get(pass)!));
    }
    const area = tile.get(pass)!;
    const headArea = shift(area, pass.members[0].x, pass.members[0].y);
    for (const edge of pass.reads) {
      if (edge.from.streamed) tile.set(edge.from, union(tile.get(edge.from), neededBy(edge, area)));
      const gathered = gatherRect(edge, area);
      if (gathered) use(bytesOf(edge.input.image, gathered));
    }
    for (const [, scratch] of scratchOf(pass)) if (scratch.zeroed !== 'once') use(scratch.bytes(headArea));
    for (const program of tilePrograms(stage, pass)) {
      demand.cost = Math.max(demand.cost, program.cost * area.width * area.height);
      demand.groups = Math.max(demand.groups, ...groupsOf(program, headArea));
    }
  }
  return demand;
}

function halve(rect: Rect, kind: string): [Rect, Rect] | undefined {
  if (kind === 'whole') return undefined;
  const { x, y, width, height } = rect;
  if (kind !== 'scan' && width > ROW_PIXELS && width > height) {
    const left = roundUp(width / 2, ROW_PIXELS);
    return [
      { x, y, width: left, height },
      { x: x + left, y, width: width - left, height },
    ];
  }
  const top = height >> 1;
  if (top === 0) return undefined;
  return [
    { x, y, width, height: top },
    { x, y: y + top, width, height: height - top },
  ];
}

/** The error for a pass that needs `bytes` in one buffer. */
export function tooLarge(pass: Node, bytes: number, bindingBytes: number): WgcvError {
  const { step, edges } = pass.members[0];
  const { width, height, slices } = edges[0]?.input.image ?? pass.image;
  const side = Math.sqrt(bindingBytes / bytes);
  const fitting = `${Math.max(1, Math.floor(width * side) - ROW_PIXELS)} × ${Math.floor(height * side)}`;
  return new WgcvError(
    'limit',
    `${step!.name}: ${width} × ${height}${slices > 1 ? ` × ${slices}` : ''} needs ${bytes} bytes in one buffer, ` +
      `but the device binds ${bindingBytes}; the largest size that would work is about ${fitting}`,
  );
}

/** Covers `rect` with tiles, halving it until each is small enough, and visits them from the top left. */
export function forEachTile(stage: Stage, rect: Rect, limits: TileLimits, visit: (tile: Tile) => void): void {
  const { tile, bytes, cost, groups } = demandOf(stage, rect);
  const last = stage.passes.at(-1)!;
  const fits = bytes <= limits.tileBytes && cost <= MAX_COST && groups <= limits.maxGroups;
  const halves = fits ? undefined : halve(rect, last.step!.kind);
  if (halves) {
    for (const half of halves) forEachTile(stage, half, limits, visit);
    return;
  }
  if (bytes > limits.bindingBytes) throw tooLarge(last, bytes, limits.bindingBytes);
  if (groups > limits.maxGroups) {
    throw new WgcvError(
      'limit',
      `${last.step!.name}: needs ${groups} workgroups a side, over ${limits.maxGroups}`,
    );
  }
  visit(tile);
}
