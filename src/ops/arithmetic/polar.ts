import toPolar from '../../../shaders/arithmetic/cart-to-polar.wgsl';
import toCartesian from '../../../shaders/arithmetic/polar-to-cart.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipes } from '../../core/recipe.ts';
import type { Shader } from '../../core/shader.ts';
import { firstImage, secondImage, withItself, type Numeric } from './operand.ts';

const params = {
  degrees: { type: 'bool', default: false, help: 'Measures angles in degrees instead of radians.' },
} as const;
const cartesian = {
  x: firstImage,
  y: secondImage('The y component of each vector, as an image with the size and depth of x.'),
} as const;

type Pair<D extends Numeric, C extends Channels> = [x: GpuImage<D, C>, y: GpuImage<NoInfer<D>>];
type Angles = OptionsArg<typeof params>;
type ToImage<Rest extends unknown[]> = <D extends Numeric, C extends Channels>(
  ...args: [...Pair<D, C>, ...Rest]
) => GpuImage<'f32', C>;
type ToImages<Names extends string> = <D extends Numeric, C extends Channels>(
  ...args: [...Pair<D, C>, ...Angles]
) => Record<Names, GpuImage<'f32', C>>;

/** One map of two images that gives two f32 results. */
function pairMap<Name extends string>(
  name: string,
  wgsl: Shader,
  a: GpuImage,
  b: GpuImage,
  results: Name[],
  DEGREES = false,
): Record<Name, GpuImage> {
  const inputs = { a: { image: a }, b: { image: b } };
  const alphaFrom = a.alpha ? 'a' : b.alpha ? 'b' : undefined;
  const format = {
    depth: 'f32',
    alpha: !!alphaFrom,
    opaque: alphaFrom && inputs[alphaFrom].image.opaque,
  } as const;
  const formats = Object.fromEntries(results.map((result) => [result, format])) as Record<
    Name,
    typeof format
  >;
  return recipes(a, { kind: 'map', name, inputs, wgsl, alphaFrom, constants: { DEGREES } }, formats);
}

function polarOf(
  name: string,
  x: GpuImage,
  y: GpuImage,
  degrees?: boolean,
): Record<'magnitude' | 'angle', GpuImage> {
  return pairMap(name, toPolar, x, y, ['magnitude', 'angle'], degrees);
}

export const magnitude: Op<ToImage<[]>> = defineOp({
  name: 'magnitude',
  help: 'Gives the length of the vector (x, y) at each pixel, as f32.',
  volumes: true,
  args: cartesian,
  example: withItself,
  build: ({ x, y }) => polarOf('magnitude', x, y).magnitude,
});

export const phase: Op<ToImage<Angles>> = defineOp({
  name: 'phase',
  help: 'Gives the angle of the vector (x, y) at each pixel, from 0 to a full turn, as f32.',
  volumes: true,
  args: cartesian,
  params,
  example: withItself,
  build: ({ x, y, degrees }) => polarOf('phase', x, y, degrees).angle,
});

export const cartToPolar: Op<ToImages<'magnitude' | 'angle'>> = defineOp({
  name: 'cartToPolar',
  help: 'Converts the vector (x, y) at each pixel to polar form, and returns two f32 images, { magnitude, angle }.',
  volumes: true,
  args: cartesian,
  params,
  example: withItself,
  build: ({ x, y, degrees }) => polarOf('cartToPolar', x, y, degrees),
});

export const polarToCart: Op<ToImages<'x' | 'y'>> = defineOp({
  name: 'polarToCart',
  help: 'Converts the magnitude and angle at each pixel to a vector, and returns two f32 images, { x, y }.',
  volumes: true,
  args: {
    magnitude: firstImage,
    angle: secondImage('The angle of each vector, as an image with the size and depth of magnitude.'),
  },
  params,
  example: withItself,
  build: ({ magnitude: length, angle, degrees }) =>
    pairMap('polarToCart', toCartesian, length, angle, ['x', 'y'], degrees),
});
