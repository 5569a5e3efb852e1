import count from '../../../shaders/features/peaks-count.wgsl';
import cut from '../../../shaders/features/peaks-cut.wgsl';
import take from '../../../shaders/features/peaks-take.wgsl';
import find from '../../../shaders/features/peaks.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { listInput, listRecipe, type List } from '../../core/list.ts';
import { grow, type Point } from '../../core/rect.ts';
import { f32, u32 } from '../../core/step.ts';
import { keep } from '../../run/keep.ts';
import { countOnly, readLists } from '../../run/read-list.ts';
import { extent } from '../statistics/extent.ts';

const BINS = 1024;
/** A peak's position, then the bits of its strength. As one 64-bit number, they sort by strength and then position. */
const PEAK_WORDS = 2;
/** Even noise has fewer peaks than one in this many pixels. */
const PIXELS_A_PEAK = 10;
const LARGEST_FIRST_BATCH = 2 ** 16;
const BATCH_GROWTH = 4;

export interface PeakSearch {
  readonly mask?: GpuImage | undefined;
  /** Peaks must exceed this share of the greatest value. */
  readonly quality: number;
  /** About how many will be visited. */
  readonly expected: number;
}

function allPeaks(image: GpuImage, range: GpuImage, mask: GpuImage, quality: number, capacity: number): List {
  return listRecipe(image, {
    kind: 'kernels',
    tiling: 'anywhere',
    name: 'peaks',
    list: { capacity, itemWords: PEAK_WORDS },
    inputs: {
      src: { image, region: (tile) => grow(tile, 1, 1) },
      mask: { image: mask },
      extent: { image: range, region: 'all' },
    },
    kernels: [{ wgsl: find, rows: 8, uniforms: { quality: f32(quality) } }],
  });
}

/** At least `wanted` of the strongest peaks whose bits are below `taken`, if there are so many, and all that tie. */
function strongest(peaks: List, range: GpuImage, taken: number, wanted: number, capacity: number): List {
  const shared = { constants: { BINS }, uniforms: { taken: u32(taken), wanted: u32(wanted) } };
  const eachPeak = { ...shared, threads: { itemsOf: 'peaks' } };
  return listRecipe(range, {
    kind: 'kernels',
    tiling: 'none',
    name: 'strongestPeaks',
    list: { capacity, itemWords: PEAK_WORDS },
    inputs: { peaks: listInput(peaks), extent: { image: range, region: 'all' } },
    scratch: { bins: { bytes: () => 4 * (BINS + 1), zeroed: 'once' } },
    kernels: [
      { ...eachPeak, wgsl: count, scratch: { bins: 'atomic<u32>' } },
      { ...shared, wgsl: cut, threads: 128, scratch: { bins: 'atomic<u32>' } },
      { ...eachPeak, wgsl: take, scratch: { bins: 'u32' } },
    ],
  });
}

/**
 * Gives `visit` the local maxima of an f32 image, strongest first and later pixels first among equals, until it
 * returns false. They are read in growing batches, so that weak ones stay on the GPU unless they are needed.
 * A list that overflows is made again at the size that its count gives.
 */
export async function visitPeaks(
  response: GpuImage,
  { mask, quality, expected }: PeakSearch,
  visit: (peak: Point) => boolean,
): Promise<void> {
  const kept = [...keep([response, extent(response, { mask }), ...(mask ? [mask] : [])])];
  // A peak is never zero, so the response can stand in for the mask.
  const [image, range, selected = image] = kept;
  const findAll = (capacity: number): List => {
    const list = allPeaks(image, range, selected, quality, capacity);
    const memory = keep(list.memory);
    kept.push(memory);
    return { ...list, memory };
  };

  try {
    let peaks = findAll(Math.ceil((image.width * image.height) / PIXELS_A_PEAK));
    let wanted = Math.min(expected, LARGEST_FIRST_BATCH);
    let room = 2 * wanted;
    let taken = 2 ** 32 - 1;
    for (let visited = 0; ;) {
      const batchList = strongest(peaks, range, taken, wanted, Math.min(room, peaks.capacity));
      const [all, batch] = await readLists([countOnly(peaks), batchList]);
      room = Math.max(room, batch.count);
      if (all.count > peaks.capacity) peaks = findAll(all.count);
      else if (batch.count <= batchList.capacity) {
        const { words } = batch;
        new BigUint64Array(words.buffer, words.byteOffset, batch.count).sort();
        for (let index = batch.count - 1; index >= 0; index--) {
          const position = words[PEAK_WORDS * index];
          if (!visit({ x: position % image.width, y: Math.floor(position / image.width) })) return;
        }
        if ((visited += batch.count) >= all.count) return;
        [taken, wanted, room] = [words[1], wanted * BATCH_GROWTH, room * BATCH_GROWTH];
      }
    }
  } finally {
    for (const each of kept) each.dispose();
  }
}
