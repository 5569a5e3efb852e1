import { checkOptions } from '../core/check.ts';
import { mustBe, naming } from '../core/errors.ts';
import { DEPTH_INFO, type Depth, type DepthArrays, type PixelArray } from '../core/format.ts';
import type { GpuImage } from '../core/image.ts';
import { boundsOf } from '../core/rect.ts';
import { SIGNAL_PARAM } from '../core/signal.ts';
import { Job } from '../gpu/job.ts';
import { sharedEngine } from './images.ts';
import { bytesOf, strideOf } from '../plan/surface.ts';
import { download } from './download.ts';
import { depthOf } from '../core/typed-arrays.ts';
import { bytesIn } from './rows.ts';

export interface ProgressOptions {
  /** Stops the work at the next chance; the call rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Gets the share of the work that is done, rising to 1. */
  readonly onProgress?: (done: number) => void;
}

export interface ReadOptions<Into> extends ProgressOptions {
  /** Receives the pixels in place of a new array, which is faster for large images. */
  readonly into?: Into;
}

type ArraysFor<Images extends readonly GpuImage[]> = {
  -readonly [Index in keyof Images]: DepthArrays[Images[Index]['depth']];
};

function parseCallback(callback: (done: number) => void, name: string): (done: number) => void {
  if (typeof callback !== 'function') throw mustBe(name, 'a function', callback);
  return callback;
}

export const PROGRESS_PARAMS = {
  signal: SIGNAL_PARAM,
  onProgress: { type: 'custom', optional: true, parse: parseCallback },
} as const;

/** The options for one stretch of a call's work, whose own progress from 0 to 1 fills `from` to `to` of the whole. */
export function partOf({ signal, onProgress }: ProgressOptions, from: number, to: number): ProgressOptions {
  return { signal, onProgress: onProgress && ((done) => onProgress(from + (to - from) * done)) };
}

const PARAMS = { ...PROGRESS_PARAMS, into: { type: 'custom', optional: true } } as const;

/** The least staging memory worth reading through. */
const SMALLEST_READBACK = 2 ** 20;
/** How much of the progress is computing; the rest is the download. */
const COMPUTE_SHARE = 0.7;

function lengthOf({ width, height, slices, channels }: GpuImage): number {
  return width * height * slices * channels;
}

/** Computes an image and downloads it as tightly packed rows. Several images share their work and one wait. */
export function read<D extends Depth, Into extends ArrayBufferView = DepthArrays[D]>(
  image: GpuImage<D>,
  options?: ReadOptions<Into>,
): Promise<Into>;
export function read<const Images extends readonly GpuImage[]>(
  images: Images,
  options?: ReadOptions<ArraysFor<Images>>,
): Promise<ArraysFor<Images>>;
export async function read(
  given: GpuImage | readonly GpuImage[],
  options?: ReadOptions<unknown>,
): Promise<unknown> {
  const images = [given].flat();
  if (images.length === 0) return [];
  const arrays = await naming('read', () => {
    const engine = sharedEngine(images);
    const { into, signal, onProgress } = checkOptions(PARAMS, options);
    const targets = (into === undefined ? [] : [into].flat()) as PixelArray[];
    images.forEach((image, index) => {
      if (
        into === undefined ||
        (depthOf(targets[index]) === image.depth && targets[index].length === lengthOf(image))
      )
        return;
      throw mustBe('into', `a ${DEPTH_INFO[image.depth].array.name}(${lengthOf(image)})`, targets[index]);
    });

    const total = images.reduce((sum, image) => sum + bytesOf(image, boundsOf(image)), 0);
    const rows = images.map((image) => 2 * strideOf(image, image.width));
    const reserve = engine.pool.sizeOf(
      Math.max(...rows, Math.min(total, SMALLEST_READBACK, engine.pool.budget / 16)),
    );
    const job = new Job(engine, images, {
      borrow: true,
      paced: true,
      reserve,
      signal,
      onProgress: partOf({ onProgress }, 0, COMPUTE_SHARE).onProgress,
    });
    return engine.queue.submit(job, async (results) => {
      const filled = images.map(
        (image, index) => targets[index] ?? new DEPTH_INFO[image.depth].array(lengthOf(image)),
      );
      await download(job, results, filled.map(bytesIn), partOf({ onProgress }, COMPUTE_SHARE, 1).onProgress);
      return filled;
    });
  });
  return Array.isArray(given) ? arrays : arrays[0];
}
