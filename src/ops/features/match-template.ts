import match from '../../../shaders/features/match-template.wgsl';
import layOut from '../../../shaders/features/template-taps.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow, type Rect } from '../../core/rect.ts';
import { i32, type Kernel } from '../../core/step.ts';

/** The rows of windows that share a thread: one for each component of a texel of taps. */
const ROWS = 4;

const params = {
  method: {
    type: 'enum',
    values: ['sqdiff', 'ccorr', 'ccoeff'],
    help: 'The best match is the lowest sqdiff, or the highest of the others.',
  },
  normed: { type: 'bool', default: false, help: 'Scales scores to at most 1.' },
} as const;

type MatchTemplate = <D extends 'u8' | 'f32', C extends Channels>(
  image: GpuImage<D, C>,
  template: GpuImage<D, C>,
  ...options: OptionsArg<typeof params>
) => GpuImage<'f32', 1>;

export const matchTemplate: Op<MatchTemplate> = defineOp({
  name: 'matchTemplate',
  help: 'Scores each place where the template fits in the image.',
  depths: ['u8', 'f32'],
  args: {
    image: { type: 'image' },
    template: { type: 'image', same: ['depth', 'channels'], help: 'What to look for.' },
  },
  params,
  example: (image) => [
    image,
    view(image, { width: Math.min(image.width, 16), height: Math.min(image.height, 16) }),
    { method: 'ccoeff', normed: true },
  ],
  build({ image, template, method, normed }) {
    const { width, height } = template;
    if (width > image.width || height > image.height) {
      throw mustBe('template', `no larger than the image, ${image.width} × ${image.height}`, template);
    }
    const colors = image.alpha || template.alpha ? 3 : image.channels;
    const shared = { COLORS: colors, CENTRED: method === 'ccoeff' };
    const name = 'matchTemplate';
    const taps = recipe(
      template,
      {
        kind: 'kernels',
        tiling: 'none',
        name,
        inputs: { src: { image: template, region: 'all' } },
        kernels: [{ wgsl: layOut, constants: shared, run: 1, workgroup: [128, 1], groups: () => [1, 1] }],
      },
      { depth: 'f32', channels: 4, alpha: false, height: colors * (height + ROWS - 1) + 1 },
    );
    // A thread's windows must have a row in common.
    const rows = height < ROWS ? 1 : ROWS;
    const kernel: Kernel = {
      wgsl: match,
      rows,
      // Groups of 32 × 4 threads, which may start up to three rows above the tile.
      groups: (tile) => [Math.ceil(tile.width / 128), Math.ceil((tile.height + 3) / (4 * rows))],
      constants: { ...shared, SQUARED: method === 'sqdiff', NORMED: normed },
      uniforms: { size: i32(width, height) },
      cost: colors * width * (height + ROWS),
    };
    const region = (tile: Rect): Rect => grow(tile, 0, 0, width - 1, height - 1);
    return recipe(
      image,
      {
        kind: 'kernels',
        tiling: 'anywhere',
        name,
        inputs: { src: { image, region }, taps: { image: taps, region: 'all' } },
        kernels: [kernel],
      },
      { depth: 'f32', channels: 1, width: image.width - width + 1, height: image.height - height + 1 },
    );
  },
});
