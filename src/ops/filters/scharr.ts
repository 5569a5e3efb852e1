import { defineOp, type Op } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { SCHARR } from './derivative-taps.ts';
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
    max: 1,
    default: 0,
    help: 'The order of the horizontal derivative. 0 takes none, and 1 responds to vertical edges.',
  },
  dy: {
    type: 'i32',
    min: 0,
    max: 1,
    default: 0,
    help: 'The order of the vertical derivative. 0 takes none, and 1 responds to horizontal edges.',
  },
});

type Scharr = <
  From extends DerivativeDepth,
  C extends Channels,
  To extends DerivativeDepth | undefined = undefined,
  Scale extends number | undefined = undefined,
  Delta extends number | undefined = undefined,
>(
  image: GpuImage<From, C>,
  options: Pick<Options<typeof params>, 'dx' | 'dy' | 'border'> & DepthOptions<To, Scale, Delta>,
) => GpuImage<NoInfer<ResultDepth<From, To, -1, Scale, Delta>>, C>;

export const scharr: Op<Scharr> = defineOp({
  name: 'scharr',
  help: 'Measures the gradient with a 3 × 3 kernel that is more accurate in direction than Sobel’s. Set either dx or dy to 1.',
  depths: DERIVATIVE_DEPTHS,
  params,
  example: (image) => [image, { dx: 1, dy: 0 }],
  build: ({ image, ...options }) => derivative(image, 'scharr', { ...options, ksize: SCHARR }),
});
