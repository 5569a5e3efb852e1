import find from '../../../shaders/matching/corners.wgsl';
import fast from '../../../shaders/matching/fast.wgsl';
import count from '../../../shaders/matching/ranks-count.wgsl';
import cut from '../../../shaders/matching/ranks-cut.wgsl';
import take from '../../../shaders/matching/ranks-take.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { listInput, listRecipe, type List } from '../../core/list.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { i32, u32, type Kernel } from '../../core/step.ts';
import type { Level, Pyramid } from './pyramid.ts';

/** A corner's position in the stack, then the bits of its response. */
const CORNER_WORDS = 2;
/** Cells grow until there are no more than this, so that the list of corners can never overflow. */
const MOST_CELLS = 2 ** 22;
const FAST_REACH = 3;
/** Harris's window, and the gradients at its edge. */
const HARRIS_REACH = 4;
const RANK_BYTES = 8;
/** These share the corners among them, which spares an indirect dispatch for each byte of the rank. */
const MOST_RANKING_THREADS = 2 ** 16;

export interface CornerOptions {
  readonly fastThreshold: number;
  readonly edgeThreshold: number;
  readonly mask?: GpuImage | undefined;
}

/** The most cells that can hold a corner. */
function cellsIn(levels: readonly Level[], margin: number, cell: number): number {
  const along = (side: number): number => Math.ceil((side - 2 * margin) / cell) + 1;
  return levels.reduce((sum, { width, height }) => sum + along(width) * along(height), 0);
}

function allCorners({ stack, levels, data }: Pyramid, options: CornerOptions): List {
  const { fastThreshold, edgeThreshold, mask } = options;
  const scores = recipe(stack, {
    kind: 'map',
    name: 'orbScores',
    inputs: { src: { image: stack, region: (tile) => grow(tile, FAST_REACH, FAST_REACH) } },
    wgsl: fast,
    uniforms: { threshold: i32(fastThreshold) },
    cost: 16,
  });
  // Peaks never touch, so cells of two lose none.
  let cell = 2;
  while (cellsIn(levels, edgeThreshold, cell) > MOST_CELLS) cell++;
  const region = (tile: Rect): Rect => grow(tile, cell + HARRIS_REACH, cell + HARRIS_REACH);
  return listRecipe(stack, {
    kind: 'kernels',
    tiling: 'anywhere',
    name: 'orbCorners',
    list: { capacity: cellsIn(levels, edgeThreshold, cell), itemWords: CORNER_WORDS },
    inputs: {
      src: { image: stack, region },
      scores: { image: scores, region },
      mask: mask ? { image: mask, region: 'all' } : { image: scores, region },
    },
    kernels: [
      {
        wgsl: find,
        workgroup: [16, 8],
        groups: ({ width, height }) => [Math.ceil(width / cell / 16), Math.ceil(height / cell / 8)],
        constants: { MASKED: !!mask },
        uniforms: { cell: i32(cell), margin: i32(edgeThreshold) },
        data,
        cost: 16,
      },
    ],
  });
}

/** Each level's quota of its FAST corners with the greatest Harris response, in no order. */
export function strongestCorners(pyramid: Pyramid, options: CornerOptions): List {
  const { stack, levels, data } = pyramid;
  const corners = allCorners(pyramid, options);
  const quotas = levels.reduce((sum, { quota }) => sum + quota, 0);
  const threads = 128 * Math.ceil(Math.min(corners.capacity / 16, MOST_RANKING_THREADS) / 128);
  const ranking = (digit: number): Omit<Kernel, 'wgsl'> => ({
    threads,
    uniforms: { digit: u32(digit), width: u32(stack.width), threads: u32(threads) },
    data,
  });
  const rounds = Array.from({ length: RANK_BYTES }, (_, digit): Kernel[] => [
    { ...ranking(digit), wgsl: count, scratch: { cuts: 'vec4u', tallies: 'atomic<u32>' } },
    {
      ...ranking(digit),
      wgsl: cut,
      scratch: { cuts: 'vec4u', tallies: 'vec2u' },
      threads: 128 * levels.length,
    },
  ]);
  return listRecipe(stack, {
    kind: 'kernels',
    tiling: 'none',
    name: 'orbStrongest',
    list: { capacity: Math.min(quotas, corners.capacity), itemWords: CORNER_WORDS },
    inputs: { corners: listInput(corners) },
    scratch: {
      cuts: { bytes: () => 16 * levels.length, zeroed: 'once' },
      tallies: { bytes: () => 4 * 256 * levels.length, zeroed: 'once' },
    },
    kernels: [...rounds.flat(), { ...ranking(0), wgsl: take, scratch: { cuts: 'vec4u' } }],
  });
}
