import { defineOp } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { subtract } from '../arithmetic/exact.ts';
import { extreme, morphologyParams } from './extreme.ts';

export const morphologyEx = defineOp({
  name: 'morphologyEx',
  help: 'Combines erosion and dilation to remove specks, fill holes or find outlines.',
  params: /* @__PURE__ */ Object.assign(
    {
      op: {
        type: 'enum',
        values: ['open', 'close', 'gradient', 'tophat', 'blackhat'],
        help: 'Use open to remove bright specks, close to fill dark holes, and gradient for outlines. Use tophat or blackhat to keep only the specks or the holes.',
      },
    } as const,
    morphologyParams,
  ),
  example: (image) => [image, { op: 'open', ksize: 5 }],
  build(values) {
    const { image, op } = values;
    // The definition has already refused f64.
    const minus = subtract as (a: GpuImage, b: GpuImage) => GpuImage;
    const eroded = (from: GpuImage): GpuImage => extreme(from, true, values);
    const dilated = (from: GpuImage): GpuImage => extreme(from, false, values);
    if (op === 'gradient') return minus(dilated(image), eroded(image));
    if (op === 'open') return dilated(eroded(image));
    if (op === 'close') return eroded(dilated(image));
    return op === 'tophat' ? minus(image, dilated(eroded(image))) : minus(eroded(dilated(image)), image);
  },
});
