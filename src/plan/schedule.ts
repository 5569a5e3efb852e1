import { clamp } from '../core/format.ts';
import { contains, shift, type Rect } from '../core/rect.ts';
import type { Program } from '../wgsl/program.ts';
import { spreadViewOf, viewOf, type BoundView, type Command } from './commands.ts';
import { gather, gatherRect, scatter } from './copies.ts';
import { include, type Cover } from './cover.ts';
import { coversInput, isLocal, type Pass, type Read } from './fuse.ts';
import type { Value } from './graph.ts';
import { anchorOf } from './program.ts';
import { Recorder, scratchOf, type DeviceLimits, type Scratches } from './recorder.ts';
import { alignLeft, neededBy, type Region } from './regions.ts';
import { passBytes } from './streaming.ts';
import { bytesOf, layOut, strideOf, type Request, type Surface } from './surface.ts';
import { cutAtBands, halve, tooLarge } from './tiles.ts';

// The fifth phase: passes become commands, tile by tile.

/** Smaller bands free their memory sooner, but each is a buffer. */
const MAX_BANDS = 32;

/** What the earlier phases have found. The lists go by pass. */
export interface Analysis {
  readonly passes: readonly Pass[];
  readonly programs: readonly (readonly Program[])[];
  readonly regions: readonly Region[];
  readonly streamed: readonly boolean[];
}

export interface ScheduleOptions {
  readonly limits: DeviceLimits;
  /** What one temporary should fit. */
  readonly tileBytes: number;
  /** What one band of a stored image should fit. */
  readonly bandBytes: number;
  /** Whether a result that one binding would hold may be in bands too. */
  readonly splitsResults: boolean;
  readonly rowAlignment: number | undefined;
}

export interface Schedule {
  readonly commands: readonly Command[];
  readonly requestCount: number;
  /** By value, for those that the plan stores. */
  readonly surfaces: readonly (Surface | undefined)[];
}

/** A stored pass, and the streamed passes that are computed anew for each of its tiles. */
interface Stage {
  readonly pass: Pass;
  /** In order. */
  readonly feeders: readonly Pass[];
  readonly outputs: readonly Surface[];
  readonly carried: Scratches;
}

/** What one tile of a stage takes. */
interface Demand {
  /** The parts of each feeder to compute. */
  readonly covers: Map<Pass, Cover> | undefined;
  /** The largest temporary. */
  readonly bytes: number;
}

const hasOneBand = (surface: Surface | undefined): boolean => surface?.bands.length === 1;

class Scheduler {
  readonly recorder: Recorder;
  readonly surfaces: (Surface | undefined)[] = [];
  readonly #analysis: Analysis;
  readonly #options: ScheduleOptions;
  /** By value: the parts of a streamed one that the current tile has computed. */
  readonly #parts: Surface[][] = [];
  /** By value: whether its memory outlives the plan, if only because a patch takes it over. */
  readonly #outlives: boolean[] = [];
  /** By value: whether a reader binds all its bands, so that they must be few. */
  readonly #isSpread: boolean[] = [];
  readonly #temporary = (bytes: number): Request => this.recorder.request(bytes);

  constructor(analysis: Analysis, options: ScheduleOptions) {
    this.recorder = new Recorder(options.limits);
    this.#analysis = analysis;
    this.#options = options;
    const { passes } = analysis;
    for (let index = passes.length - 1; index >= 0; index--) {
      const { node, updates, reads } = passes[index];
      for (const value of node.values) this.#outlives[value.index] ||= value.kept;
      for (const { edge, bands } of reads)
        if (bands > 1 || edge.input.region === 'all') this.#isSpread[edge.from.index] = true;
      if (!updates) continue;
      this.#outlives[updates.edge.from.index] = this.#outlives[node.values[0].index];
      this.#isSpread[updates.edge.from.index] ||= this.#isSpread[node.values[0].index];
    }
  }

  addStage(pass: Pass): void {
    const { programs, regions } = this.#analysis;
    const { values, step } = pass.node;
    const outputs = values.map((value) => (this.surfaces[value.index] = this.#allocate(pass, value)));
    const { domain } = regions[pass.index];
    if (!domain) return;
    const carried = this.recorder.carry(pass, domain, outputs);
    const stage = { pass, feeders: this.#feedersOf(pass), outputs, carried };
    const inputs = pass.reads.map((read) => this.#storedFor(read));
    const isSimple = !scratchOf(pass) && outputs.every(hasOneBand) && inputs.every(hasOneBand);
    if (isSimple) this.#run(pass, domain, outputs, carried);
    else for (const rect of cutAtBands(pass, domain, outputs, inputs)) this.#addTiles(stage, rect);
    if (step.kind === 'kernels' && step.reduces) {
      this.recorder.run(
        { pass, programs: programs[pass.index].slice(-1), outputs, inputs: [], carried },
        outputs[0].rect,
      );
    }
  }

  #allocate(pass: Pass, { image, index }: Value): Surface {
    if (pass.updates) return this.surfaces[pass.updates.edge.from.index]!;
    const { limits, splitsResults, rowAlignment } = this.#options;
    const { bindingBytes } = limits;
    const { need } = this.#analysis.regions[pass.index];
    const kept = this.#outlives[index];
    const alignment = kept ? rowAlignment : undefined;
    const stride = strideOf(image, need.width, alignment);
    const bytes = stride * need.height;
    if (bytes > bindingBytes && (pass.tiling === 'none' || coversInput(pass.node.step))) {
      throw tooLarge(pass, bytes, bindingBytes);
    }
    const splits =
      isLocal(pass.node) && !this.#isSpread[index] && (!kept || splitsResults || bytes > bindingBytes);
    const least = splits ? stride * Math.ceil(need.height / MAX_BANDS) : Infinity;
    const bandBytes = clamp(this.#options.bandBytes, least, bindingBytes);
    return layOut(image, need, bandBytes, (size) => this.recorder.request(size, kept), alignment);
  }

  #isStreamed({ producer }: Read): boolean {
    return !!producer && this.#analysis.streamed[producer.index];
  }

  /** The surface that a read's value has, unless it is streamed. */
  #storedFor({ edge: { from } }: Read): Surface | undefined {
    return from.stored ?? this.surfaces[from.index];
  }

  #feedersOf(last: Pass): Pass[] {
    if (!last.reads.some((read) => this.#isStreamed(read))) return [];
    const found = new Set([last]);
    for (const pass of found)
      for (const read of pass.reads) if (this.#isStreamed(read)) found.add(read.producer!);
    found.delete(last);
    return [...found].toSorted((a, b) => a.index - b.index);
  }

  /** Halves `rect` until each tile's temporaries are small enough, and adds the tiles from the top left. */
  #addTiles(stage: Stage, rect: Rect): void {
    const { tileBytes, limits } = this.#options;
    const { covers, bytes } = this.#demandOf(stage, rect);
    const halves = bytes > tileBytes ? halve(rect, stage.pass.tiling) : undefined;
    if (halves) return halves.forEach((half) => this.#addTiles(stage, half));
    if (bytes > limits.bindingBytes) throw tooLarge(stage.pass, bytes, limits.bindingBytes);

    for (const feeder of stage.feeders) {
      for (const value of feeder.node.values) this.#parts[value.index] = [];
      for (const part of covers!.get(feeder)!) {
        const outputs = feeder.node.values.map(({ image }) => layOut(image, part, Infinity, this.#temporary));
        feeder.node.values.forEach((value, index) => this.#parts[value.index].push(outputs[index]));
        this.#run(feeder, part, outputs, {});
      }
    }
    if (!this.#spansBands(stage)) return this.#run(stage.pass, rect, stage.outputs, stage.carried);
    const { values } = stage.pass.node;
    const columns = values.map(({ image }) => layOut(image, rect, Infinity, this.#temporary));
    this.#run(stage.pass, rect, columns, stage.carried);
    values.forEach(({ image }, index) =>
      this.recorder.add(scatter(image, columns[index], stage.outputs[index], limits.maxGroups)),
    );
  }

  /** Only columns cannot be cut where their output's bands end. */
  #spansBands({ pass, outputs }: Stage): boolean {
    return pass.tiling === 'columns' && outputs.some(({ bands }) => bands.length > 1);
  }

  #demandOf(stage: Stage, tile: Rect): Demand {
    const { regions } = this.#analysis;
    const covers = stage.feeders.length > 0 ? new Map<Pass, Cover>() : undefined;
    let bytes = this.#spansBands(stage) ? passBytes(stage.pass, tile) : 0;
    const visit = (pass: Pass, rect: Rect): void => {
      for (const read of pass.reads) {
        const surface = this.#storedFor(read);
        if (hasOneBand(surface)) continue;
        const need = neededBy(read, rect, regions);
        const gathered = surface && gatherRect(read, rect, need, surface);
        if (gathered) bytes = Math.max(bytes, bytesOf(read.edge.input.image, gathered));
        if (!surface)
          covers!.set(
            read.producer!,
            include(covers!.get(read.producer!), alignLeft(need, read.edge.from.image)),
          );
      }
      const scratch = scratchOf(pass);
      const { x, y } = anchorOf(pass);
      for (const name in scratch)
        if (scratch[name].zeroed !== 'once') bytes = Math.max(bytes, scratch[name].bytes(shift(rect, x, y)));
    };
    visit(stage.pass, tile);
    for (const feeder of stage.feeders.toReversed()) {
      for (const part of covers!.get(feeder)!) {
        bytes = Math.max(bytes, passBytes(feeder, part));
        visit(feeder, part);
      }
    }
    return { covers, bytes };
  }

  #run(pass: Pass, rect: Rect, outputs: readonly Surface[], carried: Scratches): void {
    const { step } = pass.node;
    const all = this.#analysis.programs[pass.index];
    const programs = step.kind === 'kernels' && step.reduces ? all.slice(0, -1) : all;
    const inputs: BoundView[] = [];
    for (const read of pass.reads) if (read !== pass.updates) inputs.push(this.#viewFor(read, rect));
    this.recorder.run({ pass, programs, outputs, inputs, carried }, rect);
  }

  #viewFor(read: Read, tile: Rect): BoundView {
    const { input, from, x, y } = read.edge;
    const stored = this.#storedFor(read);
    if (stored && read.bands > 1) return spreadViewOf(stored, input.image, read.bands, x, y);
    if (stored?.bands.length === 1) return viewOf(stored, input.image, stored.rect.y, x, y);
    const need = neededBy(read, tile, this.#analysis.regions);
    const surface = stored ?? this.#parts[from.index].find(({ rect }) => contains(rect, need))!;
    if (read.bands > 1) return spreadViewOf(surface, input.image, read.bands, x, y);
    const gathered = gatherRect(read, tile, need, surface);
    if (!gathered) return viewOf(surface, input.image, need.y, x, y);
    const target = layOut(input.image, gathered, Infinity, this.#temporary);
    const { view, dispatches } = gather(read, surface, target, this.#options.limits.maxGroups);
    this.recorder.add(dispatches);
    return view;
  }
}

export function schedule(analysis: Analysis, options: ScheduleOptions): Schedule {
  const scheduler = new Scheduler(analysis, options);
  for (const pass of analysis.passes) if (!analysis.streamed[pass.index]) scheduler.addStage(pass);
  const { commands, requestCount } = scheduler.recorder;
  return { commands, requestCount, surfaces: scheduler.surfaces };
}
