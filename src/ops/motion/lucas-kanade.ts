import halve from '../../../shaders/motion/lucas-kanade-halve.wgsl';
import track from '../../../shaders/motion/lucas-kanade-track.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { MAX_SIDE } from '../../core/limits.ts';
import type { Options, Values } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import type { Point } from '../../core/rect.ts';
import { f32, i32, u32, type Kernel } from '../../core/step.ts';
import { read } from '../../run/read.ts';
import { parsePoints } from '../masks/drawn.ts';
import { TWO_FRAMES, type Grey } from './frames.ts';

const name = 'calcOpticalFlowPyrLK';
/** A multiple of 8. */
const THREADS_PER_POINT = 64;
const HALVING_COST = 50;

const params = {
  points: {
    type: 'custom',
    parse: parsePoints,
    help: 'An array of the points in prev to follow, each { x, y } in pixels.',
  },
  winSize: {
    type: 'size',
    default: 21,
    min: 3,
    limit: 127,
    slider: [3, 51],
    help: 'The size of the window that is matched around each point, in pixels: a number, or [width, height].',
  },
  maxLevel: {
    type: 'i32',
    default: 3,
    min: 0,
    slider: [0, 8],
    help: 'The maximum number of times that the frames are halved in size. Higher values can follow faster motion.',
  },
  iterations: {
    type: 'i32',
    default: 30,
    min: 0,
    max: 100,
    help: 'The maximum number of search steps at each size of the frames.',
  },
  epsilon: {
    type: 'f32',
    default: 0.01,
    min: 0,
    max: 10,
    slider: [0, 0.1],
    help: 'The search at each size stops once a step is this short, in pixels.',
  },
  minEigThreshold: {
    type: 'f32',
    default: 1e-4,
    min: 0,
    slider: [0, 0.01],
    help: 'A point is reported as not found if its window has less texture than this. Higher values reject more points.',
  },
  guesses: {
    type: 'custom',
    optional: true,
    parse: parsePoints,
    help: 'An array with the { x, y } in next at which to start looking for each point. The default is its position in prev.',
  },
} as const;

export interface TrackedPoint extends Point {
  /** False if its window had too little texture, or left the frame. Its place then means little. */
  readonly found: boolean;
  /** The mean difference between its two windows, in levels of grey. 0 if it was not found. */
  readonly error: number;
}

type Tracking = Values<typeof TWO_FRAMES> & Values<typeof params>;

/** The pixels in each level above the frames. A level must be larger than the window. */
function levelAreas({ prev, winSize, maxLevel }: Tracking): number[] {
  const areas: number[] = [];
  for (let level = 1; level <= maxLevel; level++) {
    const [width, height] = [Math.ceil(prev.width / 2 ** level), Math.ceil(prev.height / 2 ** level)];
    if (width <= winSize[0] || height <= winSize[1]) break;
    areas.push(width * height);
  }
  return areas;
}

function packed(points: readonly Point[]): Float32Array<ArrayBuffer> {
  const values = new Float32Array(2 * points.length);
  points.forEach(({ x, y }, index) => {
    values[2 * index] = x;
    values[2 * index + 1] = y;
  });
  return values;
}

/** A pixel for each point. It is one step, pyramids and all, since planning takes longer than the kernels do. */
function tracksOf(tracking: Tracking): GpuImage<'f32'> {
  const { prev, next, points, guesses, winSize, iterations, epsilon, minEigThreshold } = tracking;
  const areas = levelAreas(tracking);
  const scratch = { pyramid: 'u32' };
  const kernels = areas.map((threads, finer): Kernel => ({
    wgsl: halve,
    run: 1,
    threads,
    scratch,
    uniforms: { level: u32(finer + 1) },
    cost: HALVING_COST,
  }));
  const [WIDTH, HEIGHT] = winSize;
  const tapsPerPixel = (areas.length + 1) * (16 + 4 * iterations);
  kernels.push({
    wgsl: track,
    run: 1,
    workgroup: [THREADS_PER_POINT, 1],
    threads: points.length * THREADS_PER_POINT,
    scratch,
    constants: { WIDTH, HEIGHT },
    uniforms: {
      coarsest: u32(areas.length),
      first_guess: u32(guesses ? points.length : 0),
      iterations: i32(iterations),
      epsilon: f32(epsilon),
      min_eigenvalue: f32(minEigThreshold),
    },
    data: { places: packed(points.concat(guesses ?? [])) },
    cost: tapsPerPixel * Math.ceil((WIDTH * HEIGHT) / THREADS_PER_POINT),
  });
  const words = areas.reduce((sum, area) => sum + area, 1);
  return recipe(
    prev,
    {
      kind: 'kernels',
      tiling: 'none',
      name,
      inputs: { prev: { image: prev, region: 'all' }, next: { image: next, region: 'all' } },
      scratch: { pyramid: { bytes: () => 4 * words } },
      kernels,
    },
    { width: points.length, height: 1, depth: 'f32', channels: 4 },
  ) as GpuImage<'f32'>;
}

export const calcOpticalFlowPyrLK: Op<
  (prev: Grey, next: Grey, options: Options<typeof params>) => Promise<TrackedPoint[]>
> = defineOp({
  name,
  help: 'Tracks points from one frame to the next, and gives { x, y, found, error } for each.',
  depths: ['u8'],
  channels: [1],
  args: TWO_FRAMES,
  params,
  example: (image) => [image, image, { points: [{ x: image.width / 2, y: image.height / 2 }] }],
  resolves: true,
  build(tracking): Promise<TrackedPoint[]> | TrackedPoint[] {
    const { points, guesses } = tracking;
    if (points.length > MAX_SIDE) throw mustBe('points', `at most ${MAX_SIDE}`, points, 'limit');
    if (guesses && guesses.length !== points.length)
      throw mustBe('guesses', `one for each of the ${points.length} points`, guesses);
    if (points.length === 0) return [];
    return read(tracksOf(tracking)).then((values) =>
      points.map((_, index) => ({
        x: values[4 * index],
        y: values[4 * index + 1],
        found: values[4 * index + 2] > 0,
        error: values[4 * index + 3],
      })),
    );
  },
});
