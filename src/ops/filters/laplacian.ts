import wgsl from '../../../shaders/filters/laplacian-sum.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options, Values } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { f32 } from '../../core/step.ts';
import { correlate } from './correlate.ts';
import { centred, derivativeTaps } from './derivative-taps.ts';
import {
  derivative,
  DERIVATIVE_DEPTHS,
  fitsI16,
  withDerivativeParams,
  type DepthOptions,
  type DerivativeDepth,
  type ResultDepth,
} from './derivative.ts';
import { filterColor } from './filter-color.ts';

const name = 'laplacian';

const params = /* @__PURE__ */ withDerivativeParams({
  ksize: {
    type: 'i32',
    min: 1,
    max: 31,
    odd: true,
    default: 1,
    help: 'The side of the kernel, in pixels. Larger kernels smooth more, and 1 does not smooth. Above 5, depth always defaults to f32.',
  },
});

type Laplacian = <
  From extends DerivativeDepth,
  C extends Channels,
  To extends DerivativeDepth | undefined = undefined,
  Size extends number | undefined = undefined,
  Scale extends number | undefined = undefined,
  Delta extends number | undefined = undefined,
>(
  image: GpuImage<From, C>,
  options?: Pick<Options<typeof params>, 'border'> &
    DepthOptions<To, Scale, Delta> & { readonly ksize?: Size },
) => GpuImage<NoInfer<ResultDepth<From, To, Size, Scale, Delta>>, C>;

function ofPlainChannels(image: GpuImage, options: Values<typeof params>): GpuImage {
  const { ksize, border, scale = 1, delta = 0 } = options;
  const depth = options.depth ?? (fitsI16(image, options) ? 'i16' : 'f32');
  if (ksize <= 5) {
    const side = Math.max(ksize, 3);
    const [smooth, curve] = [0, 2].map((order) => centred(derivativeTaps(order, ksize), side));
    const kernel = smooth.flatMap((_, y) => curve.map((tap, x) => tap * smooth[y] + smooth[x] * curve[y]));
    const anchor = { x: side >> 1, y: side >> 1 };
    return correlate(image, { name, kernel, size: [side, side], anchor, border, depth, scale, delta });
  }
  const [across, down] = [2, 0].map((dx) => ({
    image: derivative(image, name, { dx, dy: 2 - dx, ksize, border }),
  }));
  const uniforms = { scale: f32(scale), delta: f32(delta) };
  return recipe(image, { kind: 'map', name, wgsl, inputs: { across, down }, uniforms }, { depth });
}

export const laplacian: Op<Laplacian> = defineOp({
  name,
  help: 'Brings out edges and fine detail by adding the horizontal and vertical second derivatives.',
  depths: DERIVATIVE_DEPTHS,
  params,
  build: ({ image, ...options }) => filterColor(image, (plain) => ofPlainChannels(plain, options)),
});
