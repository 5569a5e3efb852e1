import { WgcvError } from '../core/errors.ts';
import { clamp, roundUp } from '../core/format.ts';
import { shift, type Rect } from '../core/rect.ts';
import { viewOf, type Command, type View } from './commands.ts';
import { gather, gatherRect } from './gather.ts';
import type { Edge, Node } from './graph.ts';
import { groupsOf, programsOf, type Program } from './program.ts';
import { domainOf, isLocal, neededBy, requested } from './regions.ts';
import { layOut, strideOf, type Slot, type Surface } from './surface.ts';
import type { Request } from './temporaries.ts';
import { forEachTile, scratchOf, tilePrograms, tooLarge, type Stage, type TileLimits } from './tiles.ts';

/** Host arrays up to this size travel with a dispatch's uniforms, and need no buffer. */
export const SMALL_DATA_BYTES: number = 2 ** 14;

const MAX_DISPATCHES = 2 ** 18;
/** Smaller bands free their memory sooner, but each is a buffer. */
const MAX_BANDS = 32;
/** Up to this many rows of halo, the seam between two bands gets a tile of its own. */
const THIN_SEAM = 256;

const temporary = (bytes: number): Request => ({ bytes, kept: false });

type Scratches = Record<string, Slot>;

/** Turns passes into commands, tile by tile, and requests their memory. */
export class Schedule {
  readonly commands: Command[] = [];
  /** The host arrays that need a buffer. */
  readonly tables: Slot[] = [];
  readonly #limits: TileLimits;

  constructor(passes: readonly Node[], limits: TileLimits, rowAlignment?: number) {
    this.#limits = limits;
    for (const pass of passes) {
      pass.programs = programsOf(pass);
      for (const { data } of pass.programs)
        data.forEach((slot, index) => (data[index] = this.#table(pass, slot)));
      if (pass.streamed) continue;
      const { image, need, kept } = pass;
      const alignment = kept ? rowAlignment : undefined;
      const { bindingBytes } = limits;
      const stride = strideOf(image, need!.width, alignment);
      const splits = isLocal(pass) && (!kept || limits.splitsResults || stride * need!.height > bindingBytes);
      const least = splits ? stride * Math.ceil(need!.height / MAX_BANDS) : Infinity;
      const bandBytes = clamp(limits.bandBytes, least, bindingBytes);
      pass.surface = layOut(image, need!, bandBytes, (bytes): Request => ({ bytes, kept }), alignment);
      this.#addStage(stageOf(pass, passes), pass);
    }
  }

  /** The slot to bind for a host array. A large one has one slot, however many programs read it. */
  #table(pass: Node, slot: Slot): Slot {
    const { bindingBytes } = this.#limits;
    if (slot.bytes > bindingBytes) {
      const table = `${pass.members[0].step!.name}: its arguments need a table of ${slot.bytes} bytes`;
      throw new WgcvError('limit', `${table}, but the device binds ${bindingBytes}`);
    }
    const known = this.tables.find(({ data }) => data === slot.data);
    if (!known && slot.bytes > SMALL_DATA_BYTES) this.tables.push(slot);
    return known ?? slot;
  }

  #addStage(stage: Stage, last: Node): void {
    const { kind } = last.step!;
    const surface = last.surface!;
    if (surface.bands.length > 1 && (kind === 'whole' || kind === 'reduce')) {
      throw tooLarge(last, surface.stride * surface.rect.height, this.#limits.bindingBytes);
    }
    const carried: Scratches = {};
    this.#takeScratch(last, domainOf(last), true, carried);
    for (const area of areasOf(last)) {
      forEachTile(stage, area, this.#limits, () => {
        if (this.commands.length > MAX_DISPATCHES) {
          throw new WgcvError('limit', `a job can be ${MAX_DISPATCHES} dispatches; use keep to cut it short`);
        }
        for (const pass of stage) {
          if (pass.streamed) pass.surface = layOut(pass.image, pass.area!, Infinity, temporary);
          this.#addPass(pass, pass === last ? carried : {});
        }
      });
    }
    if (kind === 'reduce') this.#dispatch(last, last.programs.at(-1)!, surface.rect, [], carried);
  }

  #addPass(pass: Node, scratch: Scratches): void {
    const rect = pass.area!;
    const views = pass.reads.map((edge) => this.#read(edge, rect));
    this.#takeScratch(pass, rect, false, scratch);
    // Earlier kernels bind only the first step's inputs, which come first.
    for (const program of tilePrograms(pass)) {
      this.#dispatch(pass, program, rect, views.slice(0, program.reads.length), scratch);
    }
  }

  #read(edge: Edge, rect: Rect): View {
    const { image } = edge.input;
    const surface = edge.from.surface!;
    const gathered = gatherRect(edge, rect);
    if (!gathered) {
      const row = surface.bands.length > 1 ? neededBy(edge, rect).y : surface.rect.y;
      return viewOf(surface, image, row, edge.x, edge.y);
    }
    const { view, dispatches } = gather(edge, layOut(image, gathered, Infinity, temporary));
    this.commands.push(...dispatches);
    return view;
  }

  /** Adds to `slots` either the scratch that is zeroed once, or that of one tile. */
  #takeScratch(pass: Node, rect: Rect, once: boolean, slots: Scratches): void {
    for (const [name, scratch] of scratchOf(pass)) {
      if ((scratch.zeroed === 'once') !== once) continue;
      const bytes = roundUp(scratch.bytes(shift(rect, pass.members[0].x, pass.members[0].y)), 16);
      if (bytes > this.#limits.bindingBytes) throw tooLarge(pass, bytes, this.#limits.bindingBytes);
      slots[name] = temporary(bytes);
      if (scratch.zeroed) this.commands.push({ clear: bytes, slots: [slots[name]] });
    }
  }

  #dispatch(pass: Node, program: Program, rect: Rect, inputs: View[], scratch: Scratches): void {
    const { x, y } = program.anchor;
    const tile = shift(rect, x, y);
    const output = program.output && viewOf(pass.surface!, pass.image, rect.y, -x, -y);
    const slots = output ? [output.slot] : [];
    for (const name in program.parts[0].code.scratch) slots.push(scratch[name]);
    for (const input of inputs) slots.push(input.slot);
    for (const table of program.data) slots.push(table);
    const cost = program.cost * rect.width * rect.height;
    this.commands.push({ program, tile, groups: groupsOf(program, tile), output, inputs, slots, cost });
  }
}

/** A pass's domain, cut where its own bands end and where its inputs' do, so that little needs gathering. */
function areasOf(pass: Node): Rect[] {
  const domain = domainOf(pass);
  const end = domain.y + domain.height;
  const cuts = [domain.y];
  const cutAt = ({ rect, bandRows }: Surface, offset: number): void => {
    for (let row = bandRows; row < rect.height; row += bandRows) {
      const y = rect.y + row - offset;
      if (y > domain.y && y < end && !cuts.includes(y)) cuts.push(y);
    }
  };
  cutAt(pass.surface!, 0);
  for (const edge of pass.reads) {
    if (pass.step!.kind === 'whole' || edge.from.streamed || edge.from.surface!.bands.length < 2) continue;
    const { y, height } = requested(edge, domain);
    const halo = height - domain.height;
    if (halo < 0 || halo > THIN_SEAM) continue;
    for (const rows of [0, halo]) cutAt(edge.from.surface!, edge.y + y - domain.y + rows);
  }
  cuts.sort((a, b) => a - b);
  const { x, width } = domain;
  return cuts.map((y, index) => ({ x, y, width, height: (cuts[index + 1] ?? end) - y }));
}

function stageOf(last: Node, all: readonly Node[]): Stage {
  if (!last.reads.some(({ from }) => from.streamed)) return [last];
  const feeding = new Set([last]);
  for (const pass of feeding) for (const { from } of pass.reads) if (from.streamed) feeding.add(from);
  return all.filter((pass) => feeding.has(pass));
}
