import wgsl from '../../../shaders/filters/mean-shift.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { WgcvError } from '../../core/errors.ts';
import { clamp, pixelsToFill } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options, Values } from '../../core/params.ts';
import { recipes } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { f32, i32, type Kernel } from '../../core/step.ts';

/** Positions from 0 to 32767 fit i16. */
const MAX_POSITIONS = 32768;
/** More than any squared distance between two colours, with any move added. */
const BEYOND_ANY_CHANGE = 200_000;
/** A tap here is about as much work as this many of a linear filter. */
const TAP_COST = 4;

const params = {
  // The kernel's sums rely on this limit.
  sp: { type: 'i32', min: 0, limit: 64, slider: [1, 20], help: 'The radius of the window, in pixels.' },
  sr: {
    type: 'f32',
    min: 0,
    slider: [0, 100],
    help: 'How far apart colours may be and still count as similar, in stored units.',
  },
  maxIter: {
    type: 'i32',
    default: 5,
    slider: [1, 20],
    help: 'The maximum number of steps for each pixel. It is clamped to between 1 and 100.',
  },
  epsilon: {
    type: 'f32',
    default: 1,
    slider: [0, 20],
    help: 'A pixel stops once a step changes its position and colour by no more than this.',
  },
} as const;

/** Each pixel's final colour and position. */
function findModes(
  name: string,
  image: GpuImage,
  options: Values<typeof params>,
): Record<'color' | 'position', GpuImage> {
  const { sp, sr, maxIter, epsilon } = options;
  const iterations = clamp(maxIter, 1, 100);
  const whole = (value: number): number => Math.floor(clamp(value, 0, BEYOND_ANY_CHANGE));
  const kernel: Kernel = {
    wgsl,
    run: pixelsToFill(4, image),
    workgroup: [16, 8],
    uniforms: {
      radius: i32(sp),
      range_squared: f32(whole(sr * sr)),
      iterations: i32(iterations),
      epsilon: i32(whole(epsilon)),
    },
    cost: TAP_COST * iterations * (2 * sp + 1) ** 2,
  };
  const reach = sp * iterations;
  const src = { image, region: (tile: Rect): Rect => grow(tile, reach, reach) };
  return recipes(
    image,
    { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
    { color: { opaque: image.opaque }, position: { depth: 'i16', channels: 2 } },
  );
}

export const meanShiftFiltering: Op<Filter<typeof params, 'u8'>> = defineOp({
  name: 'meanShiftFiltering',
  help: 'Flattens texture into patches, by moving each pixel to the mean of similar ones near it.',
  depths: ['u8'],
  channels: [3, 4],
  params,
  example: (image) => [image, { sp: 5, sr: 20 }],
  build: ({ image, ...options }) => findModes('meanShiftFiltering', image, options).color,
});

type MeanShiftProc = <C extends GpuImage['channels']>(
  image: GpuImage<'u8', C>,
  options: Options<typeof params>,
) => { color: GpuImage<'u8', C>; position: GpuImage<'i16', 2> };

export const meanShiftProc: Op<MeanShiftProc> = defineOp({
  name: 'meanShiftProc',
  help: 'Runs meanShiftFiltering, and returns { color, position } with the place that each pixel reached. Read both in one call to compute them once.',
  depths: ['u8'],
  channels: [3, 4],
  params,
  example: (image) => [image, { sp: 5, sr: 20 }],
  build({ image, ...options }) {
    if (Math.max(image.width, image.height) > MAX_POSITIONS) {
      throw new WgcvError(
        'limit',
        `positions are i16, so image must be at most ${MAX_POSITIONS} pixels a side, ` +
          `got ${image.width} × ${image.height}; meanShiftFiltering takes any size`,
      );
    }
    return findModes('meanShiftProc', image, options);
  },
});
