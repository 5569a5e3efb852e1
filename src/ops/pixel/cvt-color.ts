import wgsl from '../../../shaders/pixel/cvt-color.wgsl';
import { oneOf } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';

const MODELS = ['rgb', 'rgba', 'bgr', 'bgra', 'gray', 'hsv', 'hls', 'lab', 'xyz', 'ycrcb', 'yuv'] as const;

export type ColorModel = (typeof MODELS)[number];

type ChannelsOf<S extends ColorModel> = S extends 'gray' ? 1 : S extends 'rgba' | 'bgra' ? 4 : 3;

type CvtColor = <D extends 'u8' | 'u16' | 'f32', To extends ColorModel>(
  image: GpuImage<D>,
  options: { readonly from: ColorModel; readonly to: To },
) => GpuImage<D, ChannelsOf<To>>;

const channelsOf = (model: ColorModel): 1 | 3 | 4 => (model === 'gray' ? 1 : model.endsWith('a') ? 4 : 3);

export const cvtColor: Op<CvtColor> = defineOp({
  name: 'cvtColor',
  help: 'Converts between colour models, such as RGB, grey, HSV and Lab, in OpenCV’s units.',
  depths: ['u8', 'u16', 'f32'],
  channels: [1, 3, 4],
  volumes: true,
  params: {
    from: { type: 'enum', values: MODELS, help: 'The colour model that the image is in.' },
    to: { type: 'enum', values: MODELS, help: 'The colour model to convert to.' },
  },
  example: (image) => [
    image,
    {
      from: MODELS.find((model) => channelsOf(model) === image.channels),
      to: image.channels > 1 ? 'gray' : 'rgba',
    },
  ],
  build({ image, from, to }) {
    if (channelsOf(from) !== image.channels) {
      const fitting = MODELS.filter((model) => channelsOf(model) === image.channels);
      throw mustBe('from', `${oneOf(fitting)} for a ${image.channels}-channel image`, from);
    }
    if (image.depth === 'u16' && /hsv|hls|lab/.test(from + to)) {
      throw mustBe('the depth', 'u8 or f32 for hsv, hls and lab', image.depth, 'unsupported');
    }
    const channels = channelsOf(to);
    const alpha = channels === 4;
    const changes = { channels, alpha, opaque: alpha && (image.channels < 4 || image.opaque) };
    if (from === to) return view(image, changes);
    const constants = { FROM: from, TO: to };
    return recipe(
      image,
      { kind: 'map', name: 'cvtColor', inputs: { src: { image } }, wgsl, constants },
      changes,
    );
  },
});
