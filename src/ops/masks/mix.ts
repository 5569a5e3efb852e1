import mixWgsl from '../../../shaders/masks/mix.wgsl';
import withAlphaWgsl from '../../../shaders/masks/with-alpha.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoDepth } from '../photo/retouch.ts';
import type { Mask } from './drawn.ts';
import { linearMask } from './gradients.ts';

const mask = {
  type: 'mask',
  help: 'How strongly each pixel is selected, from 0 (not at all) to 255 (fully).',
} as const;
const fadeOver = (image: GpuImage): Mask =>
  linearMask(image, { from: { x: 0, y: 0 }, to: { x: image.width, y: 0 } });

export const mix: Op<
  <D extends PhotoDepth, C extends Channels>(
    a: GpuImage<D, C>,
    b: GpuImage<NoInfer<D>, NoInfer<C>>,
    mask: Mask,
  ) => GpuImage<D, C>
> = defineOp({
  name: 'mix',
  help: 'Shows b where the mask selects, and a elsewhere. Use it to apply any edit to part of an image.',
  depths: PHOTO_DEPTHS,
  args: {
    a: { type: 'image' },
    b: {
      type: 'image',
      same: ['size', 'depth', 'channels'],
      help: 'The image to show where the mask selects, such as an edited copy of a.',
    },
    mask,
  },
  example: (image) => [image, image, fadeOver(image)],
  build({ a, b, mask: coverage }) {
    // The first says whether a fourth channel is alpha.
    const over = a.alpha === b.alpha ? b : view(b, { alpha: a.alpha });
    const inputs = { a: { image: a }, b: { image: over }, mask: { image: coverage } };
    return recipe(
      a,
      { kind: 'map', name: 'mix', wgsl: mixWgsl, inputs },
      { opaque: a.opaque && over.opaque },
    );
  },
});

export const withAlpha: Op<
  <D extends PhotoDepth>(image: GpuImage<D, 1 | 3 | 4>, mask: Mask) => GpuImage<D, 4>
> = defineOp({
  name: 'withAlpha',
  help: 'Cuts out the image by using the mask as its alpha. If it already has alpha, the two are multiplied.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  args: { image: { type: 'image' }, mask },
  example: (image) => [image, fadeOver(image)],
  build: ({ image, mask: coverage }) =>
    recipe(
      image,
      {
        kind: 'map',
        name: 'withAlpha',
        wgsl: withAlphaWgsl,
        inputs: { src: { image }, mask: { image: coverage } },
      },
      { channels: 4, alpha: true },
    ),
});
