import attemptStore from '../../../shaders/palette/attempt-store.wgsl';
import attempt from '../../../shaders/palette/attempt.wgsl';
import sampleStore from '../../../shaders/palette/sample-store.wgsl';
import sample from '../../../shaders/palette/sample.wgsl';
import tallyStore from '../../../shaders/palette/tally-store.wgsl';
import tally from '../../../shaders/palette/tally.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { i32, u32, type Input, type KernelStep } from '../../core/step.ts';
import { colorChannels, MAX_COLORS } from './colors.ts';

// One start of k-means can end well short of the best. So several are tried side by side on a sample, where they cost
// little, and only the best goes on to the whole image. shaders/palette/grid.wgsl has the formats.

const name = 'kmeans';
/** The sample's slots, and its scale. */
const SAMPLE_WIDTH = 16_382;
const ATTEMPTS = 16;
const SAMPLE_ROUNDS = 12;
const POINT_BYTES = 16;
/** For each centre, six fields of two words. */
const TALLY_BYTES = 48;
const POINTS = { slices: 1, depth: 'f32', channels: 4, alpha: false } as const;

export interface Clustering {
  readonly image: GpuImage;
  readonly mask: GpuImage | undefined;
  readonly k: number;
  readonly iterations: number;
  readonly seed: number;
}

/** The image stands in, unread, for a missing mask. */
function pixelInputs({ image, mask }: Clustering): Record<string, Input> {
  return { src: { image }, mask: { image: mask ?? image } };
}

function sampleOf(clustering: Clustering): GpuImage {
  const { image, mask, seed } = clustering;
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    reduces: true,
    name,
    inputs: pixelInputs(clustering),
    scratch: {
      bids: { bytes: () => 4 * SAMPLE_WIDTH, zeroed: 'once' },
      colors: { bytes: () => POINT_BYTES * SAMPLE_WIDTH, zeroed: 'once' },
    },
    kernels: [
      {
        wgsl: sample,
        run: 1,
        rows: 16,
        constants: { MASKED: mask !== undefined },
        uniforms: { seed: u32(seed) },
        repeat: { rounds: 2 },
        scratch: { bids: 'atomic<u32>', colors: 'vec4f' },
        cost: 2,
      },
      { wgsl: sampleStore, run: 1, workgroup: [64, 1], scratch: { bids: 'u32', colors: 'vec4f' } },
    ],
  };
  return recipe(image, step, { ...POINTS, width: SAMPLE_WIDTH, height: 1 });
}

function bestAttempt(points: GpuImage, { image, k, seed }: Clustering): GpuImage {
  const scratch = { found: 'vec4f', errors: 'f32' };
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'none',
    name,
    inputs: { points: { image: points, region: 'all' } },
    scratch: { found: { bytes: () => POINT_BYTES * k * ATTEMPTS }, errors: { bytes: () => 4 * ATTEMPTS } },
    kernels: [
      {
        wgsl: attempt,
        workgroup: [128, 1],
        groups: () => [ATTEMPTS, 1],
        constants: { MAX_K: MAX_COLORS, ROUNDS: SAMPLE_ROUNDS },
        uniforms: { k: i32(k), channels: i32(colorChannels(image)), seed: u32(seed) },
        scratch,
        // The palette has two pixels for each centre.
        cost: (ATTEMPTS * SAMPLE_ROUNDS * SAMPLE_WIDTH) / 2,
      },
      { wgsl: attemptStore, run: 1, constants: { ATTEMPTS }, uniforms: { k: i32(k) }, scratch },
    ],
  };
  return recipe(points, step, { width: k, height: 2 });
}

/** Counts each centre's pixels and, if it `moves`, takes the centre to their mean. */
function roundOn(palette: GpuImage, clustering: Clustering, moves: boolean): GpuImage {
  const { mask, k } = clustering;
  const step: KernelStep = {
    kind: 'kernels',
    tiling: 'anywhere',
    reduces: true,
    name,
    inputs: { ...pixelInputs(clustering), palette: { image: palette, region: 'all' } },
    scratch: {
      tallies: { bytes: () => TALLY_BYTES * k, zeroed: 'once' },
      before: { bytes: () => 2 * POINT_BYTES * k, zeroed: 'once' },
    },
    kernels: [
      {
        wgsl: tally,
        run: 1,
        rows: 16,
        constants: { MAX_K: MAX_COLORS, MASKED: mask !== undefined },
        uniforms: { k: i32(k) },
        scratch: { tallies: 'atomic<u32>', before: 'vec4f' },
        cost: 4 + k,
      },
      {
        wgsl: tallyStore,
        run: 1,
        uniforms: { k: i32(k), moves: i32(Number(moves)) },
        scratch: { tallies: 'u32', before: 'vec4f' },
      },
    ],
  };
  return recipe(palette, step);
}

/** The final centres, with their counts. */
export function paletteOf(clustering: Clustering): GpuImage {
  let palette = bestAttempt(sampleOf(clustering), clustering);
  for (let round = 0; round < clustering.iterations; round++) palette = roundOn(palette, clustering, true);
  return roundOn(palette, clustering, false);
}
