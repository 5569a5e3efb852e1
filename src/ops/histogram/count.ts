import countAll from '../../../shaders/histogram/count-all.wgsl';
import countMasked from '../../../shaders/histogram/count-masked.wgsl';
import { pixelsToFill } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, type Changes } from '../../core/recipe.ts';
import type { Kernel, KernelStep } from '../../core/step.ts';

export const LEVELS = 256;
const WORKGROUP = [32, 4] as const;
/** A few for each core of a large GPU. Each ends by adding its bins to the shared ones, so more cost time. */
const WORKGROUPS = 512;

export interface Counting {
  readonly name: string;
  readonly mask?: GpuImage | undefined;
  /** Count the luma of the pixels that are not fully transparent. Else each channel of every pixel. */
  readonly luma?: boolean;
  /** Stores the result. Its scratch `bins` holds 32-bit counts by level, with channels interleaved. */
  readonly finish: Kernel;
}

/** Counts the levels of a u8 image, and gives what `finish` makes of them: 256 × 1 but for `result`. */
export function countLevels(image: GpuImage, counting: Counting, result: Changes): GpuImage {
  const { name, mask, luma = false, finish } = counting;
  const histograms = luma ? 1 : image.channels;
  const run = pixelsToFill(16, image);
  // A run of three channels takes three loads already.
  const rows = image.channels === 3 ? 1 : 4;
  const count: Kernel = {
    wgsl: mask ? countMasked : countAll,
    run,
    rows,
    workgroup: WORKGROUP,
    groups({ width, height }) {
      const across = Math.ceil(width / (run * WORKGROUP[0]));
      return [across, Math.ceil(Math.min(height / (rows * WORKGROUP[1]), WORKGROUPS / across))];
    },
    constants: { HISTOGRAMS: histograms, LUMA: luma },
    scratch: { bins: 'atomic<u32>' },
    cost: 4 * histograms,
  };
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    reduces: true,
    name,
    inputs: { src: { image }, ...(mask && { mask: { image: mask } }) },
    kernels: [count, finish],
    scratch: { bins: { bytes: () => 4 * LEVELS * histograms, zeroed: 'once' } },
  };
  return recipe(image, step, { width: LEVELS, height: 1, slices: 1, alpha: false, ...result });
}
