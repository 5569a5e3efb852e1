import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { resize } from '../geometry/resize.ts';
import { framesAt } from './farneback-frames.ts';
import { levelSolver, type Start } from './farneback-level.ts';
import { TWO_FRAMES, type Grey } from './frames.ts';

const name = 'calcOpticalFlowFarneback';
/** No level is made with a shorter side. */
const LEAST_SIDE = 32;

const params = {
  pyrScale: {
    type: 'f32',
    default: 0.5,
    above: 0,
    max: 1,
    slider: [0.3, 0.9],
    help: 'The size of each reduced copy of the frames, as a fraction of the one before. It must be less than 1.',
  },
  levels: {
    type: 'i32',
    default: 3,
    min: 0,
    limit: 100,
    slider: [0, 8],
    help: 'The maximum number of reduced copies of the frames. More copies can follow faster motion.',
  },
  winSize: {
    type: 'i32',
    default: 15,
    min: 2,
    limit: 101,
    slider: [3, 51],
    help: 'The side of the window over which motion is averaged, in pixels. A larger one gives a steadier but blurrier flow.',
  },
  iterations: {
    type: 'i32',
    default: 3,
    min: 1,
    limit: 100,
    slider: [1, 10],
    help: 'How many times the flow is refined at each size of the frames.',
  },
  polyN: {
    type: 'i32',
    default: 5,
    min: 1,
    limit: 15,
    slider: [3, 9],
    help: 'The radius, in pixels, within which a quadratic is fitted around each pixel. A larger one gives a smoother flow.',
  },
  polySigma: {
    type: 'f32',
    default: 1.2,
    min: 0,
    slider: [0.5, 3],
    help: 'The sigma of the Gaussian that weights the quadratic fit, in pixels. 0 means 0.3 × polyN.',
  },
  gaussian: {
    type: 'bool',
    default: false,
    help: 'Weights the window by a Gaussian, so that nearer pixels count more.',
  },
  initialFlow: {
    type: 'image',
    optional: true,
    depths: ['f32'],
    channels: [2],
    same: ['size'],
    help: 'A flow to start from, such as that of the frame before.',
  },
} as const;

/** The coarsest first. */
function scalesOf({ width, height }: GpuImage, pyrScale: number, levels: number): number[] {
  const scales = [1];
  while (scales.length <= levels && Math.min(width, height) * (scales[0] * pyrScale) >= LEAST_SIDE)
    scales.unshift(scales[0] * pyrScale);
  return scales;
}

function firstStart(frames: GpuImage, scale: number, initialFlow?: GpuImage): Start {
  // With no gain, the frames' two channels serve as a flow of zeros, which saves a step.
  if (!initialFlow) return { flow: frames, gain: 0 };
  const { width, height } = frames;
  return {
    flow: resize(initialFlow as GpuImage<'f32'>, { width, height, interpolation: 'area' }),
    gain: scale,
  };
}

export const calcOpticalFlowFarneback: Op<
  (prev: Grey, next: Grey, ...options: OptionsArg<typeof params>) => GpuImage<'f32', 2>
> = defineOp({
  name,
  help: 'Finds how far each pixel has moved between two frames, as two channels of f32: pixels to the right, and pixels down.',
  depths: ['u8'],
  channels: [1],
  args: TWO_FRAMES,
  params,
  example: (image) => [image, image],
  build({ prev, next, pyrScale, levels, initialFlow, ...settings }) {
    if (pyrScale === 1) throw mustBe('pyrScale', 'less than 1', pyrScale);
    const solve = levelSolver(name, settings);
    let flow: GpuImage | undefined;
    for (const scale of scalesOf(prev, pyrScale, levels)) {
      const frames = framesAt(name, prev, next, scale);
      flow = solve(frames, flow ? { flow, gain: 1 / pyrScale } : firstStart(frames, scale, initialFlow));
    }
    return flow;
  },
});
