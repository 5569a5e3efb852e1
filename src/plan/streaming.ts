import { areaOf, boundsOf, type Rect } from '../core/rect.ts';
import { coveredArea, include, type Cover } from './cover.ts';
import { isLocal, type Pass, type Read } from './fuse.ts';
import { isKept, requested, touchedBy, type Region } from './regions.ts';
import { bytesOf, ROW_PIXELS } from './surface.ts';

// The fourth phase: which temporaries are streamed, that is computed anew for each tile of a later, stored pass.
// Streaming saves memory, but each filter on the way widens the tile, and the overlaps are computed twice.

export interface StreamOptions {
  /** What one temporary should fit. */
  readonly tileBytes: number;
  /** A temporary up to this size is stored if streaming it would repeat too much work. */
  readonly storeBytes: number;
}

/** Streaming may compute each pixel this many times over. */
const MAX_REPEATS = 1.8;
/** The share of `tileBytes` that the smallest tile may need. Past a quarter, its margins are most of any tile. */
const PROBE_SHARE = 1 / 4;
/** The same for the input of a streamed pass, and for a temporary that is too wide to be worth storing. */
const WIDE_SHARE = 0.7;
/** A typical tile has one pixel for this many of `tileBytes`: a wide temporary, with room for margins. */
const SAMPLE_BYTES = 32;
/** Storing a pass further down helps only if it has used up this much of its own allowance. */
const LEAST_STRAIN_TO_CUT = 0.4;

/** What the tiles of one stored pass ask of an earlier pass. */
interface Demand {
  readonly stage: Pass;
  /** For the smallest tile that there can be. */
  readonly probe: Cover;
  /** For a typical tile. */
  readonly sample: Cover;
  /** How many typical tiles there are. */
  readonly tiles: number;
}

/** A tile off the centre, where an image and its mirror image are far apart. */
function tileIn(domain: Rect, width: number, height: number): Rect {
  return {
    x: domain.x + ((domain.width - width) >> 2),
    y: domain.y + ((domain.height - height) >> 2),
    width,
    height,
  };
}

function ownDemand(pass: Pass, domain: Rect, tileBytes: number): Demand {
  const { tiling } = pass;
  const tileOf = (width: number, height: number): Rect =>
    tileIn(
      domain,
      tiling === 'rows' || tiling === 'none' ? domain.width : Math.min(width, domain.width),
      tiling === 'columns' || tiling === 'none' ? domain.height : Math.min(height, domain.height),
    );
  const side = Math.ceil(Math.sqrt(tileBytes / SAMPLE_BYTES));
  // However small the result, what it is made from may have to be tiled.
  const sample = tileOf(
    Math.min(side, Math.ceil(domain.width / 2)),
    Math.min(side, Math.ceil(domain.height / 2)),
  );
  return {
    stage: pass,
    probe: [tileOf(ROW_PIXELS, 1)],
    sample: [sample],
    tiles: areaOf(domain) / areaOf(sample),
  };
}

/** Along an axis that wraps, some tile reads both ends. */
function acrossWraps(read: Read, rect: Rect, domain: Rect): Rect {
  const { input, x: left, y: top } = read.edge;
  if (input.border !== 'wrap') return rect;
  const { x, y, width, height } = requested(read, domain);
  return {
    ...rect,
    ...((x < 0 || x + width > input.image.width) && { x: left, width: input.image.width }),
    ...((y < 0 || y + height > input.image.height) && { y: top, height: input.image.height }),
  };
}

/** The most that one of the pass's values takes for a rectangle. */
export function passBytes({ node }: Pass, rect: Rect): number {
  return node.values.reduce((most, { image }) => Math.max(most, bytesOf(image, rect)), 0);
}

class Streaming {
  readonly #passes: readonly Pass[];
  readonly #regions: readonly Region[];
  readonly #options: StreamOptions;
  /** By pass, as the rest are: the passes that read it, and how. */
  readonly #readers: [Pass, Read][][];
  readonly #bytes: number[];
  /** Of the largest source or result. */
  readonly #imageBytes: number;
  readonly #mustStore: boolean[];
  readonly #demands: Demand[][] = [];
  /** For a streamed pass, how near it is to being unbearable, from 0 to 1. */
  readonly #strains: (number | undefined)[] = [];

  constructor(passes: readonly Pass[], regions: readonly Region[], options: StreamOptions) {
    this.#passes = passes;
    this.#regions = regions;
    this.#options = options;
    this.#readers = passes.map(() => []);
    this.#bytes = passes.map((pass) => passBytes(pass, regions[pass.index].need));
    const ends = passes
      .flatMap(({ node, reads }) => [...node.values, ...reads.map(({ edge }) => edge.from)])
      .filter(({ kept, stored }) => kept || stored);
    this.#imageBytes = ends.reduce((most, { image }) => Math.max(most, bytesOf(image, boundsOf(image))), 0);
    this.#mustStore = passes.map(
      (pass) => isKept(pass) || !isLocal(pass.node) || this.#bytes[pass.index] <= options.tileBytes,
    );
    for (const pass of passes)
      for (const read of pass.reads) if (read.producer) this.#readers[read.producer.index].push([pass, read]);
    for (const { updates } of passes) {
      if (!updates) continue;
      // Whatever else reads the base must have finished before it changes.
      this.#mustStore[updates.producer!.index] = true;
      for (const [reader] of this.#readers[updates.producer!.index]) this.#mustStore[reader.index] = true;
    }
  }

  /** Walks back from the results. Where streaming becomes unbearable, it stores a pass and goes on from there. */
  choose(): boolean[] {
    const { tileBytes } = this.#options;
    const live = this.#liveBytes();
    for (let index = this.#passes.length - 1; index >= 0; index--) {
      const pass = this.#passes[index];
      const { domain } = this.#regions[index];
      if (this.#mustStore[index]) {
        this.#demands[index] = domain ? [ownDemand(pass, domain, tileBytes)] : [];
        this.#strains[index] = undefined;
        continue;
      }
      this.#demands[index] = this.#demandsOn(pass);
      this.#strains[index] = this.#strainOf(pass);
      if (this.#strains[index]! <= 1) continue;
      const cut = this.#narrowestFrom(index, live);
      this.#mustStore[cut] = true;
      index = cut + 1;
    }
    return this.#mustStore.map((stored) => !stored);
  }

  #demandsOn(pass: Pass): Demand[] {
    const byStage = new Map<Pass, Demand>();
    for (const [reader, read] of this.#readers[pass.index]) {
      for (const { stage, probe, sample, tiles } of this.#demands[reader.index]) {
        const domain = this.#regions[reader.index].domain!;
        const known = byStage.get(stage);
        const onward = (cover: Cover | undefined, rect: Rect): Cover => include(cover, touchedBy(read, rect));
        const wrapped = (cover: Cover | undefined, rect: Rect): Cover =>
          include(cover, acrossWraps(read, touchedBy(read, rect), domain));
        byStage.set(stage, {
          stage,
          tiles,
          probe: probe.reduce(wrapped, known?.probe)!,
          sample: sample.reduce(onward, known?.sample)!,
        });
      }
    }
    return [...byStage.values()];
  }

  #strainOf(pass: Pass): number {
    const { tileBytes, storeBytes } = this.#options;
    const share = this.#bytes[pass.index] > 1.2 * this.#imageBytes ? WIDE_SHARE : PROBE_SHARE;
    let strain = 0;
    let computed = 0;
    for (const { probe, sample, tiles } of this.#demands[pass.index]) {
      computed += coveredArea(sample) * tiles;
      for (const rect of probe) {
        strain = Math.max(strain, passBytes(pass, rect) / (tileBytes * share));
        for (const read of pass.reads) {
          if (read.edge.input.region === 'all' || read.bands > 1) continue;
          strain = Math.max(
            strain,
            bytesOf(read.edge.input.image, touchedBy(read, rect)) / (tileBytes * WIDE_SHARE),
          );
        }
      }
    }
    if (this.#bytes[pass.index] > storeBytes) return strain;
    const repeats = computed / areaOf(this.#regions[pass.index].need);
    return Math.max(strain, (repeats - 1) / (MAX_REPEATS - 1));
  }

  /**
   * The pass to store in place of `first`. An unsharp mask, say, is best cut after its last pass: before that,
   * both its input and its wider blur would have to be held.
   */
  #narrowestFrom(first: number, live: readonly number[]): number {
    let best = first;
    for (let index = first + 1; (this.#strains[index] ?? 0) >= LEAST_STRAIN_TO_CUT; index++) {
      if (live[index] < 0.9 * live[best]) best = index;
    }
    return best;
  }

  /** For each pass, the bytes of temporaries that are still to be read once it has run. */
  #liveBytes(): number[] {
    const ending = this.#passes.map(() => 0);
    let live = 0;
    return this.#passes.map(({ index }) => {
      const last = this.#readers[index].at(-1)?.[0].index ?? index;
      ending[last] += this.#bytes[index];
      return (live += this.#bytes[index] - ending[index]);
    });
  }
}

/** For each pass, whether it is streamed. */
export function chooseStreamed(
  passes: readonly Pass[],
  regions: readonly Region[],
  options: StreamOptions,
): boolean[] {
  const isLarge = (pass: Pass): boolean =>
    !isKept(pass) && passBytes(pass, regions[pass.index].need) > options.tileBytes;
  return passes.some(isLarge) ? new Streaming(passes, regions, options).choose() : passes.map(() => false);
}
