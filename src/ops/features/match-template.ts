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
    help: 'How a match is scored. The best match has the lowest score with sqdiff, and the highest with the others.',
  },
  normed: { type: 'bool', default: false, help: 'Normalises the scores, so that none is above 1.' },
} as const;

type MatchTemplate = <D extends 'u8' | 'f32', C extends Channels>(
  image: GpuImage<D, C>,
  template: GpuImage<D, C>,
  ...options: OptionsArg<typeof params>
) => GpuImage<'f32', 1>;

export const matchTemplate: Op<MatchTemplate> = defineOp({
  name: 'matchTemplate',
  help: 'Slides a template over the image, and scores how well it matches at each position.',
  depths: ['u8', 'f32'],
  args: {
    image: { type: 'image' },
    template: {
      type: 'image',
      same: ['depth', 'channels'],
      help: 'The patch to look for. It must be no larger than the image.',
    },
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
