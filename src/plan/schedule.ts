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

type Scratches = Record<string, Slot>;

/** Turns passes into commands, tile by tile, and gives every temporary a slot. */
export class Schedule {
  readonly commands: Command[] = [];
  readonly temporaries: Temporaries = new Temporaries();
  /** The host arrays that the commands read. */
  readonly data: Slot[] = [];
  readonly #limits: TileLimits;

  constructor(passes: readonly Node[], limits: TileLimits, rowAlignment?: number) {
    this.#limits = limits;
    const programs = new Map(passes.map((pass) => [pass, programsOf(pass)]));
    for (const [pass, list] of programs) {
      for (const slot of list.flatMap((program) => program.data)) {
        if (slot.bytes > limits.bindingBytes) throw tooLarge(pass, slot.bytes, limits.bindingBytes);
        this.data.push(slot);
      }
    }
    const stages = passes.filter((pass) => !pass.streamed).map((pass) => stageOf(pass, passes, programs));
    const lastReader = new Map<Node, Stage>();
    for (const stage of stages) for (const { from } of readsOf(stage)) lastReader.set(from, stage);

    for (const stage of stages) {
      const pass = stage.passes.at(-1)!;
      pass.surface = pass.kept
        ? layOut(pass.image, pass.need!, limits.bindingBytes, (bytes) => ({ bytes }), rowAlignment)
        : layOut(pass.image, pass.need!, limits.bindingBytes, this.temporaries.take);
      this.#addStage(stage, pass);
      for (const { from } of readsOf(stage)) {
        if (!from.step || from.kept || from.streamed || lastReader.get(from) !== stage) continue;
        this.temporaries.give(from.surface!.bands);
        lastReader.delete(from);
      }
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
    const lastReader = new Map(readsOf(stage).map((edge) => [edge.from, edge]));

    for (const area of areas) {
      forEachTile(stage, area, this.#limits, (tile) => {
        for (const pass of stage.passes) {
          const rect = tile.get(pass)!;
          if (pass.streamed) pass.surface = layOut(pass.image, rect, Infinity, this.temporaries.take);
          this.#addPass(pass, tilePrograms(stage, pass), rect, pass === last ? carried : {});
          for (const edge of pass.reads) {
            if (edge.from.streamed && lastReader.get(edge.from) === edge) {
              this.temporaries.give(edge.from.surface!.bands);
            }
          }
        }
      });
    }
    if (kind === 'reduce') this.#dispatch(last, stage.programs.get(last)!.at(-1)!, surface.rect, [], carried);
    this.temporaries.give(Object.values(carried));
  }

  #addPass(pass: Node, programs: readonly Program[], rect: Rect, carried: Scratches): void {
    const borrowed: Slot[] = [];
    const views = pass.reads.map((edge) => this.#read(edge, rect, borrowed));
    const scratch = this.#takeScratch(pass, rect, false);
    // Earlier kernels bind only the first step's inputs, which come first.
    for (const program of programs) {
      this.#dispatch(pass, program, rect, views.slice(0, program.reads.length), { ...carried, ...scratch });
    }
    this.temporaries.give(borrowed.concat(Object.values(scratch)));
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

function readsOf(stage: Stage): readonly Edge[] {
  return stage.passes.length === 1 ? stage.passes[0].reads : stage.passes.flatMap((pass) => pass.reads);
}

function stageOf(last: Node, all: readonly Node[], programs: Stage['programs']): Stage {
  const feeding = new Set([last]);
  for (const pass of feeding) for (const { from } of pass.reads) if (from.streamed) feeding.add(from);
  return { passes: feeding.size === 1 ? [last] : all.filter((pass) => feeding.has(pass)), programs };
}
