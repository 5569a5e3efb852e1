import storeSeeded from '../../../shaders/regions/store-seeded.wgsl';
import unite from '../../../shaders/regions/unite.wgsl';
import type { Shape } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Rect } from '../../core/rect.ts';
import { u32, type Kernel, type Scratch } from '../../core/step.ts';
import { fromWhole } from './whole.ts';

/** The host side of the union-find in `shaders/regions/forest.wgsl`. */

export type Connectivity = 4 | 8 | 6 | 26;

export const WORD_PIXELS = 32;
export const GROUP_THREADS = 128;
/** Following a word's spans to their roots takes about as long as this many taps. */
const WORD_COST = 160;

export const rowWords = (width: number): number => Math.ceil(width / WORD_PIXELS);
export const wordsOf = ({ width, height, slices }: Shape): number => rowWords(width) * height * slices;
const memberBytes = ({ width, height }: Rect): number => rowWords(width) * height * 4;
const mostSpans = ({ width }: Rect): number => Math.ceil(Math.min(width, WORD_PIXELS) / 2);

export const FOREST_SCRATCH: Readonly<Record<string, Scratch>> = {
  members: { bytes: (tile) => memberBytes(tile) * 2 },
  parents: { bytes: (tile) => memberBytes(tile) * mostSpans(tile) },
};

/** Completes a kernel that includes `forest.wgsl`. By default it runs a line of threads, one for each word. */
export function forestKernel(shape: Shape, kernel: Kernel): Kernel {
  const { wgsl, run, constants, data, cost = WORD_COST } = kernel;
  const threads = 'threads' in kernel ? kernel.threads : wordsOf(shape);
  const scratch = { members: 'u32', parents: 'atomic<u32>', ...kernel.scratch };
  const uniforms = { row_words: u32(rowWords(shape.width)), words: u32(wordsOf(shape)), ...kernel.uniforms };
  return { wgsl, run, constants, data, cost, threads, scratch, uniforms };
}

/** Joins planted spans into one tree for each connected set. */
export function uniteKernel(shape: Shape, connectivity: Connectivity): Kernel {
  return forestKernel(shape, {
    wgsl: unite,
    constants: { DIAGONAL: connectivity === 8 || connectivity === 26, VOLUME: shape.slices > 1 },
    uniforms: { height: u32(shape.height) },
  });
}

export interface Seeding {
  /** Each word's note holds further pixels of the mask. */
  readonly noted?: boolean;
  /** What planting needs besides the forest. */
  readonly scratch?: Readonly<Record<string, Scratch>>;
}

/** The mask of the connected sets that hold a seed. `planting` reads `image` as `src` and plants every word. */
export function seededSets(
  image: GpuImage,
  name: string,
  planting: readonly Kernel[],
  connectivity: Connectivity,
  { noted = false, scratch }: Seeding = {},
): GpuImage {
  const kernels = [
    ...planting,
    uniteKernel(image, connectivity),
    forestKernel(image, {
      wgsl: storeSeeded,
      run: WORD_PIXELS / 2,
      constants: { NOTED: noted },
      threads: 2 * wordsOf(image),
    }),
  ];
  return fromWhole(image, 'u8', { name, kernels, scratch: { ...FOREST_SCRATCH, ...scratch } });
}
