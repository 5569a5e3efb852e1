import { defineOp, type Op } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import {
  derivative,
  DERIVATIVE_DEPTHS,
  withDerivativeParams,
  type DepthOptions,
  type DerivativeDepth,
  type ResultDepth,
} from './derivative.ts';

const params = /* @__PURE__ */ withDerivativeParams({
  dx: {
    type: 'i32',
    min: 0,
    max: 30,
    default: 0,
    slider: [0, 2],
    help: 'The order of the horizontal derivative. 0 takes none, and 1 responds to vertical edges.',
  },
  dy: {
    type: 'i32',
    min: 0,
    max: 30,
    default: 0,
    slider: [0, 2],
    help: 'The order of the vertical derivative. 0 takes none, and 1 responds to horizontal edges.',
  },
  ksize: {
    type: 'i32',
    min: 1,
    max: 31,
    odd: true,
    values: [-1],
    default: 3,
    help: 'The side of the kernel, in pixels. 1 does not smooth, and -1 uses the Scharr kernel. Above 5, depth always defaults to f32.',
  },
});

type Sobel = <
  From extends DerivativeDepth,
  C extends Channels,
  To extends DerivativeDepth | undefined = undefined,
  Size extends number | undefined = undefined,
  Scale extends number | undefined = undefined,
  Delta extends number | undefined = undefined,
>(
  image: GpuImage<From, C>,
  options: Pick<Options<typeof params>, 'dx' | 'dy' | 'border'> &
    DepthOptions<To, Scale, Delta> & { readonly ksize?: Size },
) => GpuImage<NoInfer<ResultDepth<From, To, Size, Scale, Delta>>, C>;

export const sobel: Op<Sobel> = defineOp({
  name: 'sobel',
  help: 'Takes a smoothed derivative of the image, which brings out its edges. Give dx, dy or both.',
  depths: DERIVATIVE_DEPTHS,
  params,
  example: (image) => [image, { dx: 1, dy: 0 }],
  build: ({ image, ...options }) => derivative(image, 'sobel', options),
});
