import countSymbols from '../../../shaders/jpeg/count-symbols.wgsl';
import forward from '../../../shaders/jpeg/forward.wgsl';
import pack from '../../../shaders/jpeg/pack.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { listRecipe, type List } from '../../core/list.ts';
import { recipe } from '../../core/recipe.ts';
import type { Rect } from '../../core/rect.ts';
import type { KernelStep } from '../../core/step.ts';
import { STORE_WORDS } from '../../ops/statistics/totals.ts';
import { SYMBOLS } from './code-tables.ts';

/** A block's share of a row of coefficients; see shaders/jpeg/layout.wgsl. */
export const BLOCK_PIXELS = 8;
/** About the taps that each such pixel takes, in any of the kernels. */
const COST = 64;
const name = 'jpeg';

/** How a picture is cut into MCUs, by the names that the shaders use. */
export type McuLayout = { readonly LUMA_SIDE: 1 | 2; readonly MCU_BLOCKS: 1 | 3 | 6 };

/** The picture's pixels along one side of an MCU. */
export const mcuSide = ({ LUMA_SIDE }: McuLayout): number => 8 * LUMA_SIDE;

/** The quantised DCT of an opaque RGBA8 picture. */
export function coefficientsOf(
  picture: GpuImage,
  layout: McuLayout,
  steps: Uint32Array<ArrayBuffer>,
): GpuImage {
  const side = mcuSide(layout);
  const mcuPixels = layout.MCU_BLOCKS * BLOCK_PIXELS;
  const region = ({ x, y, width, height }: Rect): Rect => {
    const first = Math.floor(x / mcuPixels);
    return {
      x: first * side,
      y: y * side,
      width: (Math.ceil((x + width) / mcuPixels) - first) * side,
      height: height * side,
    };
  };
  const step: KernelStep = {
    kind: 'kernels',
    // Tiles start on a block, since all that reads this takes whole rows.
    tiling: 'anywhere',
    name,
    inputs: { src: { image: picture, region, border: 'replicate' } },
    kernels: [
      {
        wgsl: forward,
        run: BLOCK_PIXELS,
        workgroup: [64, 1],
        constants: layout,
        data: { steps },
        cost: COST,
      },
    ],
  };
  const [across, down] = [picture.width, picture.height].map((length) => Math.ceil(length / side));
  return recipe(picture, step, { width: across * mcuPixels, height: down, depth: 'i32', alpha: false });
}

/** How often each symbol occurs, as one row of pairs. */
export function symbolCounts(coefficients: GpuImage, layout: McuLayout): GpuImage<'i32'> {
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'rows',
    reduces: true,
    name,
    inputs: { src: { image: coefficients } },
    scratch: { words: { bytes: () => 4 * SYMBOLS, zeroed: 'once' } },
    kernels: [
      {
        wgsl: countSymbols,
        run: BLOCK_PIXELS,
        workgroup: [128, 1],
        constants: layout,
        scratch: { words: 'atomic<u32>' },
        cost: COST,
      },
      STORE_WORDS,
    ],
  };
  return recipe(coefficients, step, { width: SYMBOLS / 2, height: 1, channels: 2 }) as GpuImage<'i32'>;
}

/** The coded rows, in any order, as shaders/jpeg/pack.wgsl lays them out in `capacity` words. */
export function codedRows(
  coefficients: GpuImage,
  layout: McuLayout,
  codes: Uint32Array<ArrayBuffer>,
  capacity: number,
): List {
  return listRecipe(coefficients, {
    kind: 'kernels',
    tiling: 'rows',
    name,
    list: { capacity, itemWords: 1 },
    inputs: { src: { image: coefficients } },
    kernels: [
      {
        wgsl: pack,
        workgroup: [128, 1],
        groups: ({ height }) => [1, height],
        constants: layout,
        data: { codes },
        cost: COST,
      },
    ],
  });
}
