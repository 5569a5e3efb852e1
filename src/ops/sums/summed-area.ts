import blockTotals from '../../../shaders/sums/block-totals.wgsl';
import finish from '../../../shaders/sums/integral.wgsl';
import scanAcross from '../../../shaders/sums/scan-across.wgsl';
import scanDown from '../../../shaders/sums/scan-down.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import type { Shader } from '../../core/shader.ts';
import type { Kernel, KernelStep } from '../../core/step.ts';

export type SumDepth = 'i32' | 'f32' | 'f64';

/** The threads of a block, each of which owns `RUN` columns. */
const LANES = 32;
const RUN = 4;
const BLOCK_WIDTH = LANES * RUN;
/** Chains are few and long, so small groups spread them over more of the GPU. */
const SCAN_THREADS = 32;

/**
 * The sums of the pixels, or of their squares, above and left of each position. The result is the largest thing
 * moved, so it is written once: the totals of each block are scanned first. `blocks.wgsl` has the layout.
 */
export function summedArea(image: GpuImage, name: string, depth: SumDepth, squared: boolean): GpuImage {
  const sumBytes = image.channels * (depth === 'i32' ? 4 : 8);
  // A block has a line for each row and one for their total. Each needs a thread, and all must fit workgroup memory.
  const lines = sumBytes <= 4 ? LANES : sumBytes <= 16 ? LANES / 2 : LANES / 4;
  const rows = lines - 1;
  const width = image.width + 1;
  const across = Math.ceil(width / BLOCK_WIDTH);
  const down = ({ y, height }: Rect): number => Math.ceil((y + height) / rows) - Math.floor(y / rows);
  const edgeBytes = across * BLOCK_WIDTH * sumBytes;

  const constants = { LANES, BLOCK_ROWS: rows, SQUARED: squared };
  const tables = { lefts: 'Sums', tops: 'Sums' };
  const eachBlock = (wgsl: Shader): Kernel => ({
    wgsl,
    constants,
    run: RUN,
    scratch: tables,
    workgroup: [LANES, 1],
    groups: (tile) => [across, down(tile)],
    cost: image.channels * (image.depth === 'f32' ? 40 : 4),
  });
  const eachChain = (wgsl: Shader, chains: (tile: Rect) => number): Kernel => ({
    wgsl,
    constants,
    run: RUN,
    scratch: { ...tables, carry: 'Sums' },
    workgroup: [SCAN_THREADS, 1],
    groups: (tile) => [Math.ceil(chains(tile) / SCAN_THREADS), 1],
  });
  const fromBlockTop = (tile: Rect): Rect => {
    const above = tile.y % rows;
    return { ...tile, y: tile.y - above, height: tile.height + above };
  };

  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'rows',
    name,
    inputs: { src: { image, region: fromBlockTop } },
    scratch: {
      lefts: { bytes: (tile) => down(tile) * lines * across * sumBytes },
      tops: { bytes: (tile) => down(tile) * edgeBytes },
      carry: { bytes: () => edgeBytes, zeroed: 'once' },
    },
    kernels: [
      eachBlock(blockTotals),
      eachChain(scanAcross, (tile) => down(tile) * lines),
      eachChain(scanDown, () => width),
      eachBlock(finish),
    ],
  };
  return recipe(image, step, { width, height: image.height + 1, depth, alpha: false });
}
