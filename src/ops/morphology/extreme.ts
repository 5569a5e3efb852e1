import keepHidden from '../../../shaders/morphology/keep-hidden.wgsl';
import small from '../../../shaders/morphology/small.wgsl';
import anyTaps from '../../../shaders/morphology/taps.wgsl';
import * as common from '../../core/common-params.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, pixelBytes, roundUp } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Values } from '../../core/params.ts';
import { mapColor, recipe, view } from '../../core/recipe.ts';
import { grow, shift, type Rect } from '../../core/rect.ts';
import { i32, type Kernel } from '../../core/step.ts';
import { elementOf, type Taps } from './element.ts';

export const morphologyParams = /* @__PURE__ */ (() =>
  ({
    ksize: {
      ...common.ksize,
      optional: true,
      help: 'The size of the window, in pixels: a number, or [width, height]. The default is 3, or the side of a square kernel.',
    },
    shape: {
      type: 'enum',
      values: ['rect', 'ellipse', 'cross'],
      default: 'rect',
      help: 'The window’s shape.',
    },
    kernel: {
      type: 'numbers',
      optional: true,
      help: 'Your own window shape, row by row. Its nonzero entries are part of the window.',
    },
    iterations: {
      type: 'i32',
      min: 0,
      limit: 1000,
      default: 1,
      slider: [0, 10],
      help: 'How many times each erosion or dilation is repeated.',
    },
    border: { ...common.filterBorder, default: 'constant' },
    borderValue: {
      type: 'perChannel',
      optional: true,
      help: 'The value beyond the edge when border is constant. By default, pixels beyond the edge are ignored.',
    },
  }) as const)();

export type Morphology = Values<typeof morphologyParams>;

/** Runs the passes. The images between them have a margin, so that only the first pass meets the border. */
function applyPasses(
  image: GpuImage,
  erodes: boolean,
  passes: readonly Taps[],
  options: Morphology,
): GpuImage {
  const name = erodes ? 'erode' : 'dilate';
  const loser = DEPTH_INFO[image.depth][erodes ? 'max' : 'min'];
  const { border, borderValue = [loser, loser, loser, loser] } = options;
  // Whole runs, which keeps loads aligned.
  const [marginX, marginY] = [0, 1].map((axis) =>
    roundUp(
      passes.slice(1).reduce((sum, { reach }) => sum + reach[axis], 0),
      16,
    ),
  );
  const run = Math.max(2, 16 >> Math.ceil(Math.log2(pixelBytes(image))));
  const color = passes.reduce((from, { offsets, reach, mask }, pass) => {
    const [first, last] = [pass === 0, pass === passes.length - 1];
    const [x, y] = [marginX * (+last - +first), marginY * (+last - +first)];
    const constants = {
      ERODE: erodes,
      HIDES: from.alpha && (!from.opaque || !!options.borderValue),
      MASK: mask,
    };
    const uniforms = { shift: i32(x, y), count: i32(offsets.length) };
    const code = mask ? { wgsl: small, rows: 8 } : { wgsl: anyTaps, data: { taps: offsets } };
    const kernel: Kernel = { ...code, run, constants, uniforms, cost: offsets.length / 2 };
    const region = (tile: Rect): Rect => grow(shift(tile, x, y), ...reach);
    const src = first ? { image, region, border, borderValue } : { image: from, region };
    return recipe(
      from,
      { kind: 'kernels', tiling: 'anywhere', name, inputs: { src }, kernels: [kernel] },
      { width: from.width - 2 * x, height: from.height - 2 * y, alpha: false },
    );
  }, image);
  if (!image.alpha) return color;
  return mapColor(color, { name, wgsl: keepHidden, inputs: { color: { image: color }, src: { image } } });
}

/** Gives each value the least, or else the greatest, in its window. */
export function extreme(image: GpuImage, erodes: boolean, options: Morphology): GpuImage {
  const { kernel, shape, iterations } = options;
  const side = kernel ? Math.round(Math.sqrt(kernel.length)) : 3;
  const { ksize = [side, side] } = options;
  if (kernel) {
    if (shape !== 'rect') throw mustBe('shape', 'left out with a kernel', shape);
    if (kernel.length !== ksize[0] * ksize[1] || !kernel.some(Boolean)) {
      throw mustBe('kernel', `${ksize.join(' × ')} numbers (see ksize), not all zero`, kernel);
    }
  }
  if (!iterations) return view(image);
  const { passes, repeats } = elementOf(kernel ?? shape, ksize, iterations);
  let result = image;
  for (let turn = 0; turn < repeats; turn++) result = applyPasses(result, erodes, passes, options);
  return result;
}
