import wgsl from '../../../shaders/arithmetic/polar.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { binaryMap, firstImage, secondImage, withItself, type Numeric } from './operand.ts';

const POLAR_PARTS = ['magnitude', 'phase', 'x', 'y'] as const;

const params = {
  degrees: { type: 'bool', default: false, help: 'Angles are in degrees, not radians.' },
} as const;
const cartesian = { x: firstImage, y: secondImage } as const;

type Pair<D extends Numeric, C extends Channels> = [x: GpuImage<D, C>, y: GpuImage<NoInfer<D>>];
type Angles = OptionsArg<typeof params>;
type ToImage<Rest extends unknown[]> = <D extends Numeric, C extends Channels>(
  ...args: [...Pair<D, C>, ...Rest]
) => GpuImage<'f32', C>;
type ToImages<Names extends string> = <D extends Numeric, C extends Channels>(
  ...args: [...Pair<D, C>, ...Angles]
) => Record<Names, GpuImage<'f32', C>>;

function polarMap(part: (typeof POLAR_PARTS)[number], a: GpuImage, b: GpuImage, DEGREES = false): GpuImage {
  const OPERATION = POLAR_PARTS.indexOf(part);
  const name = OPERATION < 2 ? part : 'polarToCart';
  return binaryMap(name, a, b, { wgsl, constants: { OPERATION, DEGREES } }, { depth: 'f32' });
}

export const magnitude: Op<ToImage<[]>> = defineOp({
  name: 'magnitude',
  help: 'The length of each vector, as f32.',
  volumes: true,
  args: cartesian,
  example: withItself,
  build: ({ x, y }) => polarMap('magnitude', x, y),
});

export const phase: Op<ToImage<Angles>> = defineOp({
  name: 'phase',
  help: 'The angle of each vector, from 0 to a full turn, as f32.',
  volumes: true,
  args: cartesian,
  params,
  example: withItself,
  build: ({ x, y, degrees }) => polarMap('phase', x, y, degrees),
});

export const cartToPolar: Op<ToImages<'magnitude' | 'angle'>> = defineOp({
  name: 'cartToPolar',
  help: 'Each vector as { magnitude, angle }.',
  volumes: true,
  args: cartesian,
  params,
  example: withItself,
  build: ({ x, y, degrees }) => ({
    magnitude: polarMap('magnitude', x, y),
    angle: polarMap('phase', x, y, degrees),
  }),
});

export const polarToCart: Op<ToImages<'x' | 'y'>> = defineOp({
  name: 'polarToCart',
  help: 'Each vector as { x, y }.',
  volumes: true,
  args: { magnitude: firstImage, angle: secondImage },
  params,
  example: withItself,
  build: ({ magnitude: length, angle, degrees }) => ({
    x: polarMap('x', length, angle, degrees),
    y: polarMap('y', length, angle, degrees),
  }),
});
