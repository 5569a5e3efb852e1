import { defineOp, type Op } from '../../core/define-op.ts';
import type { Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { fourier, transformLines } from './fourier.ts';

const params = {
  inverse: { type: 'bool', default: false, help: 'Goes from a spectrum back to an image.' },
  scale: {
    type: 'bool',
    default: false,
    help: 'Divides the result by the number of values transformed. Use it with inverse to get the original values back.',
  },
  realOutput: { type: 'bool', default: false, help: 'Gives the real part alone, as one channel.' },
  rows: { type: 'bool', default: false, help: 'Transforms each row by itself.' },
} as const;

type Dft = <Real extends boolean = false>(
  image: GpuImage<Exclude<Depth, 'f64'>, 1 | 2>,
  options?: Omit<Options<typeof params>, 'realOutput'> & { readonly realOutput?: Real | undefined },
) => GpuImage<'f32', NoInfer<Real> extends true ? 1 : NoInfer<Real> extends false ? 2 : 1 | 2>;

export const dft: Op<Dft> = defineOp({
  name: 'dft',
  help: 'Computes the Fourier transform of an image. One channel is read as real numbers, and two as complex numbers.',
  channels: [1, 2],
  params,
  build({ image, inverse, scale, realOutput, rows }) {
    const { width, height } = image;
    const count = rows ? width : width * height;
    const options = { name: 'dft', inverse, realOutput, gain: scale ? 1 / count : 1 };
    return rows
      ? transformLines(image, 'rows', { ...options, length: width })
      : fourier(image, { ...options, size: [width, height] });
  },
});
