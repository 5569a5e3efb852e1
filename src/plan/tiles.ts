import { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import { sizeText } from '../core/limits.ts';
import { shift, union, type Rect } from '../core/rect.ts';
import type { KernelStep, Scratch } from '../core/step.ts';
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
  /** What one band of a stored image should fit. */
  readonly bandBytes: number;
  /** Whether a result that one binding would hold may be in bands too. */
  readonly splitsResults: boolean;
  readonly maxGroups: number;
}

/** A stored pass, last, after the streamed passes that feed it. */
export type Stage = readonly Node[];

export function scratchOf(pass: Node): [string, Scratch][] {
  const step = pass.members[0].step!;
  return step.kind === 'map' || !step.scratch ? [] : Object.entries(step.scratch);
}

/** The programs that run on every tile. */
export function tilePrograms({ step, programs }: Node): readonly Program[] {
  return step!.kind === 'reduce' ? programs.slice(0, -1) : programs;
}

/** Sets each pass's `area` for one tile, and gives the largest temporary, dispatch and grid that it takes. */
function demandOf(stage: Stage, rect: Rect): { bytes: number; cost: number; groups: number } {
  let bytes = 0;
  let cost = 0;
  let groups = 0;
  for (const pass of stage) pass.area = pass.streamed ? undefined : rect;
  for (let index = stage.length - 1; index >= 0; index--) {
    const pass = stage[index];
    const area = pass.streamed ? (pass.area = alignLeft(pass.area!, pass.image)) : rect;
    if (pass.streamed) bytes = Math.max(bytes, bytesOf(pass.image, area));
    const headArea = shift(area, pass.members[0].x, pass.members[0].y);
    for (const edge of pass.reads) {
      if (edge.from.streamed) edge.from.area = union(edge.from.area, neededBy(edge, area));
      const gathered = gatherRect(edge, area);
      if (gathered) bytes = Math.max(bytes, bytesOf(edge.input.image, gathered));
    }
    for (const [, scratch] of scratchOf(pass)) {
      if (scratch.zeroed !== 'once') bytes = Math.max(bytes, scratch.bytes(headArea));
    }
    for (const program of tilePrograms(pass)) {
      const grid = groupsOf(program, headArea);
      cost = Math.max(cost, program.cost * area.width * area.height);
      groups = Math.max(groups, grid[0], grid[1]);
    }
  }
  return { bytes, cost, groups };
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
  const image = edges[0]?.input.image ?? pass.image;
  const scale = Math.sqrt(bindingBytes / bytes);
  const fitting = (step as KernelStep).largest?.(bindingBytes) ?? {
    width: Math.max(1, Math.floor(image.width * scale) - ROW_PIXELS),
    height: Math.max(1, Math.floor(image.height * scale)),
    slices: image.slices,
  };
  return new WgcvError(
    'limit',
    `${step!.name}: ${sizeText(image)} needs ${bytes} bytes in one buffer, but the device binds ${bindingBytes}; ` +
      `the largest size that would work is about ${sizeText(fitting)}`,
  );
}

/** Covers `rect` with tiles, halving it until each is small enough, and visits them from the top left. */
export function forEachTile(stage: Stage, rect: Rect, limits: TileLimits, visit: () => void): void {
  const { bytes, cost, groups } = demandOf(stage, rect);
  const last = stage.at(-1)!;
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
  visit();
}
