import matchBlocks from '../../../shaders/stereo/match-blocks.wgsl';
import prefilter from '../../../shaders/stereo/prefilter.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { clamp } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Values } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { i32, type Input, type Kernel } from '../../core/step.ts';

const name = 'stereoBM';
const RUN = 8;
const RUNS_ACROSS = 16;
/** Workgroup memory holds a sum for each row and column, so larger blocks leave room for fewer rows. */
const SMALL_BLOCKS = { largest: 33, rows: 8 } as const;
const LARGE_BLOCKS = { largest: 255, rows: 4 } as const;

const params = {
  numDisparities: {
    type: 'u32',
    default: 64,
    min: 16,
    limit: 1024,
    slider: [16, 256],
    help: 'How many disparities are tried, one pixel apart. It must be a multiple of 16, and more can find nearer objects.',
  },
  blockSize: {
    type: 'u32',
    default: 21,
    min: 5,
    max: 255,
    odd: true,
    slider: [5, 51],
    help: 'The side of the blocks that are compared, in pixels. Larger blocks give a smoother result with less detail.',
  },
  minDisparity: {
    type: 'i32',
    default: 0,
    min: -1024,
    max: 1024,
    slider: [-64, 64],
    help: 'The smallest disparity that is tried, in pixels.',
  },
  preFilterCap: {
    type: 'u32',
    default: 31,
    min: 1,
    max: 63,
    help: 'Blocks are compared by their horizontal gradients, which are first clipped to this magnitude.',
  },
  textureThreshold: {
    type: 'u32',
    default: 10,
    max: 0x7fffffff,
    slider: [0, 2000],
    help: 'A block gets no match if its clipped gradients add up to less than this. Higher values reject more flat areas.',
  },
  uniquenessRatio: {
    type: 'u32',
    default: 15,
    limit: 255,
    slider: [0, 100],
    help: 'The percentage by which the best disparity must beat all others but the two next to it. Higher values reject more matches.',
  },
} as const;

type Matching = Values<typeof params>;

function responses(image: GpuImage, cap: number): GpuImage {
  const src: Input = { image, region: (tile) => grow(tile, 1, 1, 4, 1), border: 'reflect101' };
  return recipe(
    image,
    { kind: 'map', name, inputs: { src }, wgsl: prefilter, uniforms: { cap: i32(cap) }, cost: 24 },
    { depth: 'i32' },
  );
}

const maxDisparityOf = ({ minDisparity, numDisparities }: Matching): number =>
  minDisparity + numDisparities - 1;

/** What these pixels of the left image are compared with. At an edge, a pixel's candidates stop together. */
function candidatesOf(pixels: Rect, imageWidth: number, matching: Matching): Rect {
  const { numDisparities } = matching;
  const firstFor = (x: number): number =>
    clamp(x - maxDisparityOf(matching), 0, Math.max(imageWidth - numDisparities, 0));
  const x = firstFor(pixels.x);
  return { ...pixels, x, width: firstFor(pixels.x + pixels.width - 1) + numDisparities - x };
}

/** The left, top, right and bottom of the pixels that OpenCV tries to match. */
function validEdges({ width, height }: GpuImage, matching: Matching): number[] {
  const { blockSize, minDisparity, numDisparities } = matching;
  const reach = blockSize >> 1;
  const right = width < numDisparities ? 0 : width - Math.max(reach, -minDisparity);
  return [Math.max(maxDisparityOf(matching), 0) + reach, reach, right, height - reach];
}

function kernelFor(left: GpuImage, matching: Matching): Kernel {
  const { numDisparities, blockSize } = matching;
  const { largest, rows } = blockSize <= SMALL_BLOCKS.largest ? SMALL_BLOCKS : LARGE_BLOCKS;
  return {
    wgsl: matchBlocks,
    run: RUN,
    workgroup: [RUNS_ACROSS, rows],
    constants: { COLUMNS: RUN * RUNS_ACROSS + largest - 1 },
    uniforms: {
      candidates: i32(numDisparities),
      max_disparity: i32(maxDisparityOf(matching)),
      block: i32(blockSize),
      cap: i32(matching.preFilterCap),
      texture: i32(matching.textureThreshold),
      uniqueness: i32(matching.uniquenessRatio),
      valid: i32(...validEdges(left, matching)),
      unmatched: i32(16 * (matching.minDisparity - 1)),
    },
    cost: numDisparities * (2 + blockSize / rows),
  };
}

export const stereoBM: Op<
  (
    left: GpuImage<'u8', 1>,
    right: GpuImage<'u8', 1>,
    ...options: OptionsArg<typeof params>
  ) => GpuImage<'i16', 1>
> = defineOp({
  name,
  help: 'Finds each pixel’s disparity: how far left it lies in the right image of a rectified stereo pair, in sixteenths of a pixel. A pixel with no match gets 16 × (minDisparity − 1).',
  depths: ['u8'],
  channels: [1],
  args: {
    left: { type: 'image' },
    right: {
      type: 'image',
      same: ['size', 'depth', 'channels'],
      help: 'The view from the right camera, with its rows lined up with those of the left view.',
    },
  },
  params,
  example: (image) => [image, image, { numDisparities: 32, blockSize: 15 }],
  build({ left, right, ...matching }) {
    const { numDisparities, blockSize, preFilterCap } = matching;
    if (numDisparities % 16) throw mustBe('numDisparities', 'a multiple of 16', numDisparities);
    const blocksOf = (tile: Rect): Rect => grow(tile, blockSize >> 1, blockSize >> 1);
    const inputs: Record<string, Input> = {
      left: { image: responses(left, preFilterCap), region: blocksOf },
      right: {
        image: responses(right, preFilterCap),
        region: (tile) => candidatesOf(blocksOf(tile), left.width, matching),
      },
    };
    return recipe(
      left,
      { kind: 'kernels', tiling: 'anywhere', name, inputs, kernels: [kernelFor(left, matching)] },
      { depth: 'i16' },
    );
  },
});
