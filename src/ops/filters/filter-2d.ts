import { filterBorder } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { MAX_KERNEL_SIZE } from '../../core/limits.ts';
import type { Point } from '../../core/rect.ts';
import { correlateSoonest } from './correlate-blocks.ts';
import { DERIVATIVE_DEPTHS } from './derivative.ts';
import { isAverage, linearFilter, type LinearFilter } from './linear-filter.ts';
import { separable } from './separable.ts';

/** One thread visits a whole 2D kernel, so a larger one could trip a watchdog however the work is split. */
const MAX_2D_SIDE = 255;

const taps = { type: 'numbers', help: 'The kernel’s weights, row by row.' } as const;
const anchor = {
  type: 'point',
  optional: true,
  help: 'The position in the kernel that lies over the pixel being computed. The default is its middle.',
} as const;
const depth = {
  type: 'enum',
  values: DERIVATIVE_DEPTHS,
  optional: true,
  help: 'The depth of the result. The default is the image’s own.',
} as const;
const delta = {
  type: 'f32',
  optional: true,
  slider: [0, 255],
  help: 'The number that is added to each value of the result. The default is 0.',
} as const;

function checkKernel(width: number, height: number, limit: number, given?: Point): Point {
  if (Math.max(width, height) > limit)
    throw mustBe('the kernel', `at most ${limit} a side`, [width, height], 'limit');
  const { x, y } = given ?? { x: width >> 1, y: height >> 1 };
  if (x % 1 || y % 1 || x < 0 || y < 0 || x >= width || y >= height) {
    throw mustBe('anchor', `a tap of the ${width} × ${height} kernel`, [x, y]);
  }
  return { x, y };
}

const params = {
  kernel: taps,
  ksize: {
    type: 'size',
    min: 1,
    optional: true,
    help: 'The kernel’s [width, height]. You can leave it out if the kernel is square.',
  },
  anchor,
  depth,
  delta,
  border: filterBorder,
} as const;

export const filter2D: Op<LinearFilter<typeof params>> = defineOp({
  name: 'filter2D',
  help: 'Replaces each pixel with a weighted sum of those around it. This is correlation, so the kernel is not flipped.',
  depths: DERIVATIVE_DEPTHS,
  params,
  example: (image) => [image, { kernel: [0, -1, 0, -1, 5, -1, 0, -1, 0] }],
  build({ image, kernel, ksize, ...options }) {
    const side = Math.round(Math.sqrt(kernel.length));
    const size = ksize ?? [side, side];
    if (size[0] * size[1] !== kernel.length) {
      throw mustBe('kernel', ksize ? `${ksize.join(' × ')} numbers` : 'square, or come with ksize', kernel);
    }
    const filter = { ...options, kernel, size, anchor: checkKernel(...size, MAX_2D_SIDE, options.anchor) };
    return linearFilter(image, options, isAverage(kernel), (source, to, added) =>
      correlateSoonest(source, { ...filter, name: 'filter2D', depth: to, scale: 1, delta: added }),
    );
  },
});

/** Pads with zeros until the anchor is the middle tap. */
function centreOn(kernel: readonly number[], middle: number): number[] {
  const reach = Math.max(middle, kernel.length - 1 - middle);
  return Array.from({ length: 2 * reach + 1 }, (_, index) => kernel[index + middle - reach] ?? 0);
}

const separableParams = {
  kernelX: { type: 'numbers', help: 'The weights along a row, from left to right.' },
  kernelY: { type: 'numbers', help: 'The weights along a column, from top to bottom.' },
  anchor,
  depth,
  delta,
  border: filterBorder,
} as const;

export const sepFilter2D: Op<LinearFilter<typeof separableParams>> = defineOp({
  name: 'sepFilter2D',
  help: 'Filters as filter2D does, with one kernel along the rows and another along the columns.',
  depths: DERIVATIVE_DEPTHS,
  params: separableParams,
  example: (image) => [image, { kernelX: [0.25, 0.5, 0.25], kernelY: [0.25, 0.5, 0.25] }],
  build({ image, kernelX, kernelY, ...options }) {
    const { x, y } = checkKernel(kernelX.length, kernelY.length, MAX_KERNEL_SIZE, options.anchor);
    const averages = isAverage(kernelX, kernelY);
    const filter = {
      tapsX: centreOn(kernelX, x),
      tapsY: centreOn(kernelY, y),
      border: options.border,
      averages,
    };
    return linearFilter(image, options, averages, (source, to, added) =>
      separable(source, { ...filter, name: 'sepFilter2D', depth: to, delta: added }),
    );
  },
});
