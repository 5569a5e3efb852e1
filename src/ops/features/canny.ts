import plant from '../../../shaders/features/canny-plant.wgsl';
import suppress from '../../../shaders/features/canny-suppress.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { i32, u32, type Kernel } from '../../core/step.ts';
import { forestKernel, rowWords, seededSets, WORD_PIXELS } from '../regions/forest.ts';

/** The pixels across that one mark covers. */
const MARK_PIXELS = 8;
/** Above every gradient, and small enough to square in 32 bits. */
const HIGHEST_LEVEL = 32767;

const params = {
  low: {
    type: 'f32',
    min: 0,
    slider: [0, 500],
    help: 'An edge continues while the gradient stays above this. Lower values give longer edges.',
  },
  high: {
    type: 'f32',
    min: 0,
    slider: [0, 500],
    help: 'An edge starts where the gradient is above this. Higher values give fewer edges.',
  },
  ksize: {
    type: 'enum',
    values: [3, 5, 7],
    default: 3,
    help: 'The side of the Sobel kernel that measures gradients, in pixels.',
  },
  l2: { type: 'bool', default: false, help: 'Measures gradients by their length, not by |dx| + |dy|.' },
} as const;

export const canny: Op<(image: GpuImage<'u8'>, options: Options<typeof params>) => GpuImage<'u8', 1>> =
  defineOp({
    name: 'canny',
    help: 'Finds the edges in an image, and returns them as thin lines in a mask.',
    depths: ['u8'],
    params,
    example: (image) => [image, { low: 50, high: 150 }],
    build({ image, low, high, ksize, l2 }) {
      const level = (value: number): number =>
        Math.floor(Math.min(ksize === 7 ? value / 16 : value, HIGHEST_LEVEL) ** (l2 ? 2 : 1));
      const rowMarks = (width: number): number => (rowWords(width) * WORD_PIXELS) / MARK_PIXELS;
      const marking: Kernel = {
        wgsl: suppress,
        run: MARK_PIXELS,
        rows: 16,
        scratch: { marks: 'u32' },
        constants: { KSIZE: ksize, L2: l2 },
        uniforms: {
          levels: i32(level(Math.min(low, high)), level(Math.max(low, high))),
          row_marks: u32(rowMarks(image.width)),
        },
      };
      const planting = forestKernel(image, { wgsl: plant, scratch: { marks: 'vec4u' } });
      return seededSets(image, 'canny', [marking, planting], 8, {
        noted: true,
        scratch: { marks: { bytes: ({ width, height }) => rowMarks(width) * height * 4 } },
      });
    },
  });
