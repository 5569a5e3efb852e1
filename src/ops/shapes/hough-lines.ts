import peaks from '../../../shaders/shapes/hough-peaks.wgsl';
import vote from '../../../shaders/shapes/hough-vote.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe, WgcvError } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { sizeText } from '../../core/limits.ts';
import { listRecipe, type List } from '../../core/list.ts';
import type { Options } from '../../core/params.ts';
import { i32, u32 } from '../../core/step.ts';
import { withPinned } from '../../run/pinned.ts';
import { readLists } from '../../run/read-list.ts';
import { GROUP_THREADS, WORD_PIXELS } from '../regions/forest.ts';
import { HoughGrid } from './hough-grid.ts';
import { packMask } from './pack-mask.ts';

/** The points where x cos `theta` + y sin `theta` = `rho`. */
export interface HoughLine {
  readonly rho: number;
  readonly theta: number;
  readonly votes: number;
}

/** One workgroup votes for a square of the mask that is this many words wide. */
const BLOCK_WORDS = 16;
const BLOCK_SIDE = BLOCK_WORDS * WORD_PIXELS;
/** More would overflow the numbering of the threads, on the largest images. */
const MOST_ANGLES = 5400;
/** A line's cell, then its votes inverted. As one 64-bit number, they sort strongest first and then by cell. */
const LINE_WORDS = 2;
/** Where there are more lines, they are found again with room for all. */
const EXPECTED_LINES = 8190;

const params = {
  rho: {
    type: 'f32',
    default: 1,
    above: 0,
    slider: [0.5, 10],
    help: 'The step between the line positions that are tried, in pixels.',
  },
  theta: {
    type: 'f32',
    default: Math.PI / 180,
    above: 0,
    max: Math.PI,
    slider: [0.002, 0.2],
    help: 'The step between the angles that are tried, in radians. The default is one degree.',
  },
  threshold: {
    type: 'u32',
    slider: [0, 1000],
    help: 'A line must pass through more than this many nonzero pixels.',
  },
  minTheta: {
    type: 'f32',
    default: 0,
    min: -7,
    max: 7,
    help: 'The smallest angle to try, in radians. 0 is a vertical line, and π/2 a horizontal one.',
  },
  maxTheta: {
    type: 'f32',
    default: Math.PI,
    min: -7,
    max: 7,
    help: 'The largest angle to try, in radians. The default is π.',
  },
} as const;

function checkGrid({ angles, cells }: HoughGrid, edges: GpuImage): void {
  if (!(angles <= MOST_ANGLES))
    throw new WgcvError('limit', `theta gives ${angles} angles, but there may be at most ${MOST_ANGLES}`);
  const bindingBytes = edges.context.info.limits.maxStorageBufferBindingSize;
  if (4 * cells <= bindingBytes) return;
  throw new WgcvError(
    'limit',
    `the votes for ${sizeText(edges)} need ${4 * cells} bytes in one buffer, but the device binds ${bindingBytes}; ` +
      'raise rho or theta',
  );
}

function lineList(edges: GpuImage, grid: HoughGrid, threshold: number, capacity: number): List {
  const across = Math.ceil(edges.width / BLOCK_SIDE);
  const blocks = across * Math.ceil(edges.height / BLOCK_SIDE);
  const rowCells = i32(grid.rowCells);
  return listRecipe(edges, {
    kind: 'kernels',
    tiling: 'none',
    name: 'houghLines',
    list: { capacity, itemWords: LINE_WORDS },
    inputs: { src: { image: packMask(edges), region: 'all' } },
    scratch: { votes: { bytes: () => 4 * grid.cells, zeroed: 'once' } },
    kernels: [
      {
        wgsl: vote,
        threads: blocks * grid.angles * GROUP_THREADS,
        cost: BLOCK_SIDE ** 2 / GROUP_THREADS,
        constants: { BLOCK_WORDS },
        uniforms: {
          angles: i32(grid.angles),
          blocks_across: i32(across),
          row_cells: rowCells,
          origin_cell: i32(grid.originCell),
        },
        data: { normals: grid.normals() },
        scratch: { votes: 'atomic<u32>' },
      },
      {
        wgsl: peaks,
        threads: grid.angles * grid.rowCells,
        uniforms: { row_cells: rowCells, threshold: u32(Math.min(threshold, edges.width * edges.height)) },
        scratch: { votes: 'u32' },
      },
    ],
  });
}

async function findLines(edges: GpuImage, grid: HoughGrid, threshold: number): Promise<HoughLine[]> {
  let [{ count, words }] = await readLists([lineList(edges, grid, threshold, EXPECTED_LINES)]);
  if (count > EXPECTED_LINES) [{ count, words }] = await readLists([lineList(edges, grid, threshold, count)]);
  new BigUint64Array(words.buffer, words.byteOffset, count).sort();
  return Array.from({ length: count }, (_, index) => {
    const cell = words[LINE_WORDS * index];
    return { rho: grid.rhoOf(cell), theta: grid.thetaOf(cell), votes: ~words[LINE_WORDS * index + 1] };
  });
}

export const houghLines: Op<
  (edges: GpuImage<'u8', 1>, options: Options<typeof params>) => Promise<HoughLine[]>
> = defineOp({
  name: 'houghLines',
  help: 'Finds the straight lines through many nonzero pixels, strongest first.',
  depths: ['u8'],
  channels: [1],
  params,
  example: (image) => [image, { threshold: Math.max(image.width, image.height) >> 2 }],
  resolves: true,
  build({ image, threshold, ...steps }): Promise<HoughLine[]> {
    const { minTheta, maxTheta } = steps;
    if (maxTheta < minTheta) throw mustBe('maxTheta', `at least minTheta, ${minTheta}`, maxTheta);
    const grid = new HoughGrid(image.width, image.height, steps);
    checkGrid(grid, image);
    return withPinned([image], ([edges]) => findLines(edges, grid, threshold));
  },
});
