import store from '../../../shaders/features/peaks-store.wgsl';
import find from '../../../shaders/features/peaks.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Point } from '../../core/rect.ts';
import { f32, u32, type KernelStep } from '../../core/step.ts';
import { keep } from '../../run/keep.ts';
import { read } from '../../run/read.ts';
import { extent } from '../statistics/extent.ts';

/** Also the width of the images that bring counts and lists back. */
const BINS = 1024;
const BATCH_GROWTH = 4;

/**
 * Gives `visit` the local maxima of an f32 image that exceed `quality` times the greatest value, strongest first
 * and later pixels first among equals, until it returns false. They are counted by strength, then read in batches
 * of known size, the first of about `expected`, so that weak ones stay on the GPU unless they are needed.
 */
export async function visitPeaks(
  response: GpuImage,
  { mask, quality, expected }: { mask?: GpuImage; quality: number; expected: number },
  visit: (peak: Point) => boolean,
): Promise<void> {
  const kept = keep([response, extent(response, { mask }), ...(mask ? [mask] : [])]);
  // A peak is never zero, so the response can stand in for the mask.
  const [image, range, selected = image] = kept;

  const search = (words: number, from: number, to: number): Promise<Int32Array<ArrayBuffer>> => {
    const height = Math.ceil(words / BINS);
    const step: KernelStep = {
      kind: 'reduce',
      name: 'peaks',
      inputs: {
        src: { image, region: (tile) => grow(tile, 1, 1) },
        mask: { image: selected },
        extent: { image: range, region: 'all' },
      },
      scratch: { found: { bytes: () => height * BINS * 4, zeroed: 'once' } },
      kernels: [
        {
          wgsl: find,
          rows: 8,
          constants: { BINS, LIST: to > 0 },
          uniforms: { quality: f32(quality), bins: u32(from, to) },
          scratch: { found: 'atomic<u32>' },
        },
        { wgsl: store, run: 1, constants: { BINS }, scratch: { found: 'u32' } },
      ],
    };
    return read(recipe(image, step, { width: BINS, height, depth: 'i32' }) as GpuImage<'i32'>);
  };

  try {
    const counts = await search(BINS, 0, 0);
    for (let bin = 0, wanted = expected; bin < BINS; wanted *= BATCH_GROWTH) {
      const from = bin;
      let count = 0;
      while (bin < BINS && count < wanted) count += counts[bin++];
      if (count === 0) return;
      const list = await search(2 * count + 2, from, bin);
      // As one number, a pair of words sorts by strength and then by position.
      new BigUint64Array(list.buffer, 8, count).sort();
      for (; count > 0; count--) {
        const position = list[2 * count];
        if (!visit({ x: position % image.width, y: Math.floor(position / image.width) })) return;
      }
    }
  } finally {
    for (const each of kept) each.dispose();
  }
}
