import aroundPeak from '../../../shaders/spectra/around-peak.wgsl';
import crossPower from '../../../shaders/spectra/cross-power.wgsl';
import hann from '../../../shaders/spectra/hann.wgsl';
import weigh from '../../../shaders/spectra/window.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { mapColor } from '../../core/recipe.ts';
import { i32 } from '../../core/step.ts';
import { read } from '../../run/read.ts';
import { extent } from '../statistics/extent.ts';
import { locate } from '../statistics/locate.ts';
import { factorsOf } from './fft.ts';
import { fourier } from './fourier.ts';

const name = 'phaseCorrelate';
/** The peak's centre is taken from the values up to this far from it. */
const REACH = 2;
const SIDE = 2 * REACH + 1;

const params = {
  window: {
    type: 'image',
    values: ['hann'],
    optional: true,
    depths: ['f32'],
    channels: [1],
    same: ['size'],
    converted: true,
    help: 'Weights by which both images are multiplied first. Use hann to fade their edges, which otherwise pull the result towards no shift.',
  },
} as const;

/** How far the content has moved from the first image to the second. */
export interface PhaseCorrelation {
  x: number;
  y: number;
  /** About 1 for a pure shift, and near 0 for unrelated images. */
  response: number;
}

/** OpenCV pads to the next length with no prime factor above 5, and the result depends on it. */
function padded(length: number): number {
  let longer = length;
  while (!factorsOf(longer, [2, 3, 5])) longer++;
  return longer;
}

/** OpenCV's window is the root of the product of two raised cosines. */
function hannWeights(length: number): Float32Array<ArrayBuffer> {
  const weights = new Float32Array(length).fill(1);
  return length < 3 ? weights : weights.map((_, index) => Math.sin((Math.PI * index) / (length - 1)));
}

function windowed(image: GpuImage, window: GpuImage | 'hann' | undefined): GpuImage {
  if (!window) return image;
  const src = { image };
  const floats = { depth: 'f32' } as const;
  if (window !== 'hann')
    return mapColor(image, { name, wgsl: weigh, inputs: { src, weights: { image: window } } }, floats);
  const data = { across: hannWeights(image.width), down: hannWeights(image.height) };
  return mapColor(image, { name, wgsl: hann, inputs: { src }, data }, floats);
}

/** The centre of mass of the values around the peak, which is at `index` of a surface of this size. */
function centreOf(values: ArrayLike<number>, index: number, size: readonly number[]): PhaseCorrelation {
  // The surface repeats, and a shift is taken to be within half its size.
  const halves = size.map((length) => length >> 1);
  const peak = [index % size[0], Math.floor(index / size[0])].map(
    (place, axis) => ((place + halves[axis]) % size[axis]) - halves[axis],
  );
  const isNear = (place: number, axis: number): boolean =>
    place >= -halves[axis] && place < size[axis] - halves[axis];
  let [x, y, response] = [0, 0, 0];
  for (let tap = 0; tap < values.length; tap++) {
    const place = [peak[0] + (tap % SIDE) - REACH, peak[1] + Math.floor(tap / SIDE) - REACH];
    if (!place.every(isNear)) continue;
    x -= place[0] * values[tap];
    y -= place[1] * values[tap];
    response += values[tap];
  }
  return Math.abs(response) > 0
    ? { x: x / response, y: y / response, response }
    : { x: 0, y: 0, response: 0 };
}

type Grey = GpuImage<Exclude<Depth, 'f64'>, 1>;

export const phaseCorrelate: Op<
  (a: Grey, b: Grey, options?: Options<typeof params>) => Promise<PhaseCorrelation>
> = defineOp({
  name: 'phaseCorrelate',
  help: 'Finds the shift between two images, to a fraction of a pixel.',
  channels: [1],
  args: {
    a: { type: 'image' },
    b: {
      type: 'image',
      same: ['size', 'depth', 'channels'],
      help: 'The shifted image. The result says how far right and down its content has moved from a.',
    },
  },
  params,
  resolves: true,
  example: (image) => [image, image, { window: 'hann' }],
  async build({ a, b, window }): Promise<PhaseCorrelation> {
    const size = [padded(a.width), padded(a.height)] as const;
    const [first, second] = [a, b].map((image) => fourier(windowed(image, window), { name, size }));
    const phases = mapColor(first, {
      name,
      wgsl: crossPower,
      inputs: { a: { image: first }, b: { image: second } },
    });
    const surface = fourier(phases, {
      name,
      size,
      inverse: true,
      realOutput: true,
      gain: 1 / (size[0] * size[1]),
    });
    const places = locate(surface, extent(surface));
    const inputs = {
      surface: { image: surface, region: 'all' },
      places: { image: places, region: 'all' },
    } as const;
    const around = mapColor(
      surface,
      { name, wgsl: aroundPeak, inputs, uniforms: { reach: i32(REACH) } },
      { width: SIDE, height: SIDE },
    );
    const [values, [, inverted]] = await read([around, places]);
    return centreOf(values, ~inverted >>> 0, size);
  },
});
