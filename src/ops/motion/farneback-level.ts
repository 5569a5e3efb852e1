import fit from '../../../shaders/motion/farneback-fit.wgsl';
import iterate from '../../../shaders/motion/farneback-iterate.wgsl';
import finish from '../../../shaders/motion/farneback-store.wgsl';
import { pixelBytes, type Shape } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, shapeOf } from '../../core/recipe.ts';
import { areaOf, boundsOf, grow, intersection, scaledRegion, type Rect } from '../../core/rect.ts';
import { f32, i32, type Kernel, type Scratch, type Uniform } from '../../core/step.ts';
import { ROW_PIXELS } from '../../plan/surface.ts';
import { gaussianTaps } from '../filters/gaussian-taps.ts';

const FIT_GROUP = [32, 4] as const;
const FIT_ROWS = 2;
const STRIP_THREADS = 128;
/** One for each lane of a vec4. */
const STRIP_ROWS = 4;
/** The filters have stopped changing by here, and much further down they would divide by zero. */
const LEAST_POLY_SIGMA = 0.1;
/** Every kernel binds it all, since the planner counts the bindings that are left for bands by the last one. */
const SCRATCH = { terms: 'f32', sums: 'f32', next_sums: 'f32' };
/** What that leaves for the frames, of the eight bindings that every device has. */
const FRAME_BANDS = 3;

export interface Settings {
  readonly winSize: number;
  readonly gaussian: boolean;
  readonly iterations: number;
  readonly polyN: number;
  readonly polySigma: number;
}

/** The flow that a level starts from: `flow`, stretched to the level's size, times `gain`. */
export interface Start {
  readonly flow: GpuImage;
  readonly gain: number;
}

/** For each offset, the taps that give a least-squares parabola's mean, slope and curvature. */
function fittingFilters({ polyN, polySigma }: Settings): Uniform {
  const weights = gaussianTaps(2 * polyN + 1, Math.max(polySigma || 0.3 * polyN, LEAST_POLY_SIGMA));
  const moment = (power: number): number =>
    weights.reduce((sum, weight, index) => sum + weight * (index - polyN) ** power, 0);
  const [second, fourth] = [moment(2), moment(4)];
  const taps: number[] = [];
  weights.forEach((weight, index) => {
    const x = index - polyN;
    taps.push(weight, (weight * x) / second, (weight * (x * x - second)) / (fourth - second ** 2), 0);
  });
  return f32(...taps);
}

function windowOf({ winSize, gaussian }: Settings): Record<string, Uniform> {
  const reach = winSize >> 1;
  const sigma = 0.3 * reach;
  return {
    reach: i32(reach),
    peak: f32(gaussian ? gaussianTaps(2 * reach + 1, sigma)[reach] : 1 / winSize),
    falloff: f32(gaussian ? Math.LOG2E / (2 * sigma ** 2) : 0),
  };
}

function largestLike(frames: GpuImage, bindingBytes: number): Shape {
  const bytes = pixelBytes(frames) * frames.width * frames.height;
  const scale = Math.min(1, Math.sqrt((FRAME_BANDS * bindingBytes) / bytes));
  const side = (length: number): number => Math.max(1, Math.floor(length * scale) - ROW_PIXELS);
  return shapeOf(frames, { width: side(frames.width), height: side(frames.height) });
}

/** Gives a function that finds the flow between the two channels of `frames`. */
export function levelSolver(name: string, settings: Settings): (frames: GpuImage, start: Start) => GpuImage {
  const { winSize, iterations, polyN } = settings;
  const reach = winSize >> 1;
  const margin = iterations * reach;
  const stripWidth = STRIP_THREADS - 2 * reach;
  const windowed = { margin: i32(margin), ...windowOf(settings) };
  const filters = fittingFilters(settings);
  const constants = { POLY_N: polyN };

  return (frames, { flow, gain }) => {
    const areaAround = (tile: Rect): Rect => intersection(grow(tile, margin, margin), boundsOf(frames))!;
    const planes = (count: number): Scratch => ({ bytes: (tile) => 4 * count * areaOf(areaAround(tile)) });
    const blocks =
      (across: number, down: number): Kernel['groups'] =>
      (tile) => {
        const { width, height } = areaAround(tile);
        return [Math.ceil(width / across), Math.ceil(height / down)];
      };
    const ratio = [flow.width / frames.width, flow.height / frames.height] as const;
    const inFlow = scaledRegion(...ratio);
    const kernels: Kernel[] = [
      {
        wgsl: fit,
        run: 1,
        rows: FIT_ROWS,
        workgroup: FIT_GROUP,
        groups: blocks(FIT_GROUP[0], FIT_GROUP[1] * FIT_ROWS),
        scratch: SCRATCH,
        constants,
        uniforms: { margin: windowed.margin, filters },
        cost: 12 * polyN,
      },
      {
        wgsl: iterate,
        run: 1,
        rows: STRIP_ROWS,
        workgroup: [STRIP_THREADS, 1],
        groups: blocks(stripWidth, STRIP_ROWS),
        repeat: { rounds: iterations, swap: ['sums', 'next_sums'] },
        scratch: SCRATCH,
        constants,
        uniforms: { ...windowed, filters, ratio: f32(...ratio), gain: f32(gain) },
        cost: ((40 + 3 * winSize) * STRIP_THREADS) / stripWidth,
      },
      { wgsl: finish, run: 1, rows: STRIP_ROWS, scratch: SCRATCH, uniforms: windowed, cost: 2 * winSize },
    ];
    return recipe(
      frames,
      {
        kind: 'kernels',
        tiling: 'anywhere',
        name,
        inputs: {
          frames: { image: frames, region: 'all' },
          coarser: { image: flow, region: (tile) => inFlow(areaAround(tile)) },
        },
        scratch: { terms: planes(10), sums: planes(5), next_sums: planes(5) },
        kernels,
        largest: (bindingBytes) => largestLike(frames, bindingBytes),
      },
      { depth: 'f32' },
    );
  };
}
