import type { Context } from '../../core/context.ts';
import { areaOf, type Rect } from '../../core/rect.ts';
import { i32, type Code, type Kernel, type Scratch, type Uniform } from '../../core/step.ts';
import { engineOf } from '../../gpu/engine.ts';
import { fftOf } from './fft.ts';

// Correlation through the FFT, in overlapping blocks, so that memory is bounded and tiling works. Two real blocks
// share one complex transform. What comes out is an estimate with a bound on its error: see `blocks-read.wgsl`.

export type Size = readonly [number, number];

/** No block is smaller than what a workgroup holds. */
const BLOCK_SIDES = [64, 128, 256, 512, 1024, 2048];
/** The time that one complex value of a block takes through all four sweeps, in taps of a direct sum. */
const VALUE_COST = 200;
/** The host's time for the further step and its dispatches, likewise. */
const SETUP_COST = 5e8;
/** The planner may shrink tiles to this share of the budget, and a tile cannot do with less than its blocks. */
const BUDGET_SHARE = 1 / 16;
/** About how many values a tile has, where an image takes several. */
const TILE_VALUES = 2 ** 23;

export interface Correlating {
  /** The size of the result. */
  readonly width: number;
  readonly height: number;
  /** The kernel's. */
  readonly size: Size;
  readonly channels: number;
  /** 1 if the channels share a kernel, or else as many as they. */
  readonly kernels: number;
}

/** The results that one block gives. */
const resultsOf = (block: Size, size: Size): Size => [block[0] - size[0] + 1, block[1] - size[1] + 1];

/**
 * The block that does the work soonest, or undefined if direct sums would be quicker or no block fits. `saving` is
 * the taps of one direct result, less what an estimate takes apart from the transforms.
 */
export function chooseBlock(context: Context, work: Correlating, saving: number): Size | undefined {
  const { width, height, size, channels, kernels } = work;
  let least = width * height * saving - SETUP_COST;
  if (least <= 0) return undefined;
  const room = Math.min(engineOf(context).limits.bindingBytes / 2, context.info.memoryBudget * BUDGET_SHARE);
  // Blocks that two tiles share are worked out twice.
  const seamsIn = (length: number): number => Math.floor(length / Math.sqrt(TILE_VALUES / channels));
  const [seamsAcross, seamsDown] =
    width * height * channels > TILE_VALUES ? [width, height].map(seamsIn) : [0, 0];
  let best: Size | undefined;
  for (const across of BLOCK_SIDES.filter((side) => side >= size[0])) {
    for (const down of BLOCK_SIDES.filter((side) => side >= size[1])) {
      const results = resultsOf([across, down], size);
      const [columns, rows] = [Math.ceil(width / (2 * results[0])), Math.ceil(height / results[1])];
      const pairs = (columns + seamsAcross) * (rows + seamsDown);
      const cost = VALUE_COST * across * down * (kernels / 2 + channels * pairs);
      // However small a tile is, it may lie where four pairs meet.
      const fewestPlanes = kernels + channels * Math.min(columns, 2) * Math.min(rows, 2);
      if (cost >= least || 8 * across * down * fewestPlanes > room) continue;
      least = cost;
      best = [across, down];
    }
  }
  return best;
}

/** The parts of a step that correlates by blocks. */
export interface BlockWork {
  /** What a tile reads, where each result's window starts at its own position. */
  readonly region: (tile: Rect) => Rect;
  readonly scratch: Readonly<Record<string, Scratch>>;
  readonly kernels: readonly Kernel[];
  /** For a later kernel that includes `blocks-read.wgsl`. */
  readonly reader: { uniforms: Record<string, Uniform>; scratch: Record<string, string> };
}

/** `source` includes `blocks-transform.wgsl`, and gives it the values of the image and the kernel. */
export function blockWork(work: Correlating, block: Size, source: Code): BlockWork {
  const { width, height, size, channels, kernels } = work;
  const results = resultsOf(block, size);
  const [pairWidth, pairHeight] = [2 * results[0], results[1]];
  const pairsOf = (tile: Rect): Rect => {
    const [x, y] = [Math.floor(tile.x / pairWidth), Math.floor(tile.y / pairHeight)];
    const right = Math.ceil((tile.x + tile.width) / pairWidth);
    return { x, y, width: right - x, height: Math.ceil((tile.y + tile.height) / pairHeight) - y };
  };
  const planesOf = (tile: Rect): number => kernels + channels * areaOf(pairsOf(tile));
  const uniforms = {
    size: i32(...size),
    block: i32(...block),
    results: i32(...results),
    extent: i32(width + size[0] - 1, height + size[1] - 1),
    channels: i32(channels),
    kernels: i32(kernels),
  };
  const sweepAlong = (axis: number, sweep: number): Kernel => {
    const fft = fftOf(block[axis]);
    return {
      ...source,
      workgroup: fft.workgroup,
      // The kernel's planes stay as spectra.
      groups: (tile) => [block[1 - axis] / fft.batch, planesOf(tile) - (sweep < 2 ? 0 : kernels)],
      uniforms: { ...source.uniforms, ...uniforms, ...fft.uniforms, sweep: i32(sweep) },
      data: { ...source.data, ...fft.data },
      scratch: { planes: 'vec2f', peaks: 'atomic<u32>' },
      cost: Math.ceil((16 * channels * block[0] * block[1]) / (pairWidth * pairHeight)),
    };
  };
  return {
    region(tile) {
      const pairs = pairsOf(tile);
      const [x, y] = [pairs.x * pairWidth, pairs.y * pairHeight];
      return {
        x,
        y,
        width: Math.min(pairs.width * pairWidth, width - x) + size[0] - 1,
        height: Math.min(pairs.height * pairHeight, height - y) + size[1] - 1,
      };
    },
    scratch: {
      planes: { bytes: (tile) => 8 * block[0] * block[1] * planesOf(tile) },
      peaks: { bytes: (tile) => 8 * planesOf(tile), zeroed: 'tile' },
    },
    kernels: [0, 1, 1, 0].map(sweepAlong),
    reader: { uniforms, scratch: { planes: 'vec2f', peaks: 'f32' } },
  };
}
