import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { view } from '../../core/recipe.ts';
import { blockFor, matchByBlocks } from './match-blocks.ts';
import { matchDirectly, matchingOf } from './match-sums.ts';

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
    const matching = matchingOf(image, template, method, normed);
    const block = blockFor(matching);
    return block ? matchByBlocks(matching, block) : matchDirectly(matching);
  },
});
