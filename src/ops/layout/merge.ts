import mergeF64 from '../../../shaders/layout/merge-f64.wgsl';
import mergeWords from '../../../shaders/layout/merge.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { split } from './split.ts';

const params = {
  alpha: {
    type: 'bool',
    default: false,
    help: 'Treats the fourth channel as opacity (not premultiplied), which makes the result a picture.',
  },
} as const;

type Merge = <const Images extends readonly GpuImage[]>(
  images: Images,
  ...options: OptionsArg<typeof params>
) => GpuImage<
  Images[number]['depth'] & Depth,
  Images[number]['channels'] extends 1 ? Channels & Images['length'] : Channels
>;

function parseImages(images: readonly GpuImage[], name: string): readonly GpuImage[] {
  if (!Array.isArray(images) || images.length === 0) throw mustBe(name, 'an array of GpuImages', images);
  let channels = 0;
  for (const [index, image] of images.entries()) {
    checkParam({ type: 'image', same: ['size', 'depth'] }, image, `${name}[${index}]`, images[0]);
    channels += image.channels;
  }
  if (channels > 4) throw mustBe(`the channels of ${name}`, 'at most 4 in all', channels);
  return images;
}

/** Longer lists are a chain of these, which fuses into one pass. */
function append(head: GpuImage, tail: GpuImage): GpuImage {
  const wgsl = head.depth === 'f64' ? mergeF64 : mergeWords;
  const inputs = { head: { image: head }, tail: { image: tail } };
  const channels = (head.channels + tail.channels) as Channels;
  return recipe(head, { kind: 'map', name: 'merge', inputs, wgsl }, { channels });
}

export const merge: Op<Merge> = defineOp({
  name: 'merge',
  help: 'Joins the channels of several images into one image, in the order given.',
  depths: ALL_DEPTHS,
  volumes: true,
  args: {
    images: {
      type: 'custom',
      parse: parseImages,
      help: 'An array of images with the same size and depth, and up to four channels in all.',
    },
  },
  params,
  example: (image) => [split(image).toReversed()],
  build({ images, alpha }) {
    const merged = images.reduce(append);
    if (alpha && merged.channels !== 4)
      throw mustBe('the channels of images', '4 with alpha', merged.channels);
    return view(merged, { alpha });
  },
});
