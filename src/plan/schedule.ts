import { WgcvError } from '../core/errors.ts';
import { roundUp } from '../core/format.ts';
import { shift, type Rect } from '../core/rect.ts';
import { viewOf, type Command, type View } from './commands.ts';
import { gather, gatherRect } from './gather.ts';
import type { Edge, Node } from './graph.ts';
import { groupsOf, programsOf, type Program } from './program.ts';
import { domainOf, neededBy } from './regions.ts';
import { bandRect, layOut, type Slot, type Surface } from './surface.ts';
import { Temporaries } from './temporaries.ts';
import { forEachTile, scratchOf, tilePrograms, tooLarge, type Stage, type TileLimits } from './tiles.ts';

/** Host arrays up to this size travel with a dispatch's uniforms, and need no buffer. */
export const SMALL_DATA_BYTES: number = 2 ** 14;

type Scratches = Record<string, Slot>;

/** Turns passes into commands, tile by tile, and gives every temporary a slot. */
export class Schedule {
  readonly commands: Command[] = [];
  readonly temporaries: Temporaries = new Temporaries();
  /** The memory that outlives the plan. */
  readonly kept: Slot[] = [];
  /** The host arrays that need a buffer. */
  readonly tables: Slot[] = [];
  readonly #limits: TileLimits;

  constructor(passes: readonly Node[], limits: TileLimits, rowAlignment?: number) {
    this.#limits = limits;
    const stages: Stage[] = [];
    for (const pass of passes) {
      pass.programs = programsOf(pass);
      for (const { data } of pass.programs) {
        for (const slot of data) {
          if (slot.bytes > limits.bindingBytes) {
            const table = `${pass.members[0].step!.name}: its arguments need a table of ${slot.bytes} bytes`;
            throw new WgcvError('limit', `${table}, but the device binds ${limits.bindingBytes}`);
          }
          if (slot.bytes > SMALL_DATA_BYTES) this.tables.push(slot);
        }
      }
      if (pass.streamed) continue;
      const stage = stageOf(pass, passes);
      for (const { reads } of stage) for (const { from } of reads) from.lastReader = pass;
      stages.push(stage);
    }

    const keep = (bytes: number): Slot => this.kept[this.kept.push({ bytes }) - 1];
    for (const stage of stages) {
      const last = stage.at(-1)!;
      last.surface = last.kept
        ? layOut(last.image, last.need!, limits.bindingBytes, keep, rowAlignment)
        : layOut(last.image, last.need!, limits.bindingBytes, this.temporaries.take);
      this.#addStage(stage, last);
      for (const pass of stage) this.#freeInputs(pass, last, false);
    }
  }

  #freeInputs({ reads }: Node, lastReader: Node, streamed: boolean): void {
    for (const { from } of reads) {
      if (!from.step || from.kept || from.streamed !== streamed || from.lastReader !== lastReader) continue;
      this.temporaries.give(from.surface!.bands);
      from.lastReader = undefined;
    }
  }

  #addStage(stage: Stage, last: Node): void {
    const { kind } = last.step!;
    const surface = last.surface!;
    if (surface.bands.length > 1 && (kind === 'whole' || kind === 'reduce')) {
      throw tooLarge(last, surface.stride * surface.rect.height, this.#limits.bindingBytes);
    }
    const carried = this.#takeScratch(last, domainOf(last), true);
    const areas = kind === 'reduce' ? reducedAreas(last) : bandRects(surface);
    for (const area of areas) {
      forEachTile(stage, area, this.#limits, () => {
        for (const pass of stage)
          for (const { from } of pass.reads) if (from.streamed) from.lastReader = pass;
        for (const pass of stage) {
          if (pass.streamed) pass.surface = layOut(pass.image, pass.area!, Infinity, this.temporaries.take);
          this.#addPass(pass, pass === last ? carried : {});
          this.#freeInputs(pass, pass, true);
        }
      });
    }
    if (kind === 'reduce') this.#dispatch(last, last.programs.at(-1)!, surface.rect, [], carried);
    this.temporaries.give(Object.values(carried));
  }

  #addPass(pass: Node, carried: Scratches): void {
    const rect = pass.area!;
    const borrowed: Slot[] = [];
    const views = pass.reads.map((edge) => this.#read(edge, rect, borrowed));
    const scratch = this.#takeScratch(pass, rect, false);
    for (const name in scratch) borrowed.push(scratch[name]);
    Object.assign(scratch, carried);
    // Earlier kernels bind only the first step's inputs, which come first.
    for (const program of tilePrograms(pass)) {
      this.#dispatch(pass, program, rect, views.slice(0, program.reads.length), scratch);
    }
    this.temporaries.give(borrowed);
  }

  #read(edge: Edge, rect: Rect, borrowed: Slot[]): View {
    const { image } = edge.input;
    const surface = edge.from.surface!;
    const gathered = gatherRect(edge, rect);
    if (!gathered) {
      const row = surface.bands.length > 1 ? neededBy(edge, rect).y : surface.rect.y;
      return viewOf(surface, image, row, edge.x, edge.y);
    }
    const { view, dispatches } = gather(edge, layOut(image, gathered, Infinity, this.temporaries.take));
    this.commands.push(...dispatches);
    borrowed.push(view.slot);
    return view;
  }

  #takeScratch(pass: Node, rect: Rect, once: boolean): Scratches {
    const slots: Scratches = {};
    for (const [name, scratch] of scratchOf(pass)) {
      if ((scratch.zeroed === 'once') !== once) continue;
      const bytes = roundUp(scratch.bytes(shift(rect, pass.members[0].x, pass.members[0].y)), 16);
      if (bytes > this.#limits.bindingBytes) throw tooLarge(pass, bytes, this.#limits.bindingBytes);
      slots[name] = this.temporaries.take(bytes);
      if (scratch.zeroed) this.commands.push({ clear: slots[name], bytes });
    }
    return slots;
  }

  #dispatch(pass: Node, program: Program, rect: Rect, inputs: View[], scratch: Scratches): void {
    const { x, y } = program.anchor;
    const tile = shift(rect, x, y);
    const output = program.output && viewOf(pass.surface!, pass.image, rect.y, -x, -y);
    const slots = output ? [output.slot] : [];
    for (const name in program.parts[0].code.scratch) slots.push(scratch[name]);
    for (const input of inputs) slots.push(input.slot);
    slots.push(...program.data);
    const cost = program.cost * rect.width * rect.height;
    this.commands.push({ program, tile, groups: groupsOf(program, tile), output, inputs, slots, cost });
  }
}

function bandRects(surface: Surface): Rect[] {
  return surface.bands.map((_, band) => bandRect(surface, band));
}

/** A reduce's domain, cut where its first input's bands end, so that they need no gathering. */
function reducedAreas(pass: Node): Rect[] {
  const domain = domainOf(pass);
  const [{ from, y: offset }] = pass.edges;
  if (from.streamed) return [domain];
  return bandRects(from.surface!).flatMap((band) => {
    const y = Math.max(0, band.y - offset);
    const height = Math.min(domain.height, band.y + band.height - offset) - y;
    return height > 0 ? [{ ...domain, y, height }] : [];
  });
}

function stageOf(last: Node, all: readonly Node[]): Stage {
  if (!last.reads.some(({ from }) => from.streamed)) return [last];
  const feeding = new Set([last]);
  for (const pass of feeding) for (const { from } of pass.reads) if (from.streamed) feeding.add(from);
  return all.filter((pass) => feeding.has(pass));
}
