import applyWgsl from '../../../shaders/denoise/guided-apply.wgsl';
import fitWgsl from '../../../shaders/denoise/guided-fit.wgsl';
import momentsWgsl from '../../../shaders/denoise/guided-moments.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { f32, i32, type Code, type MapStep } from '../../core/step.ts';
import { blur } from '../filters/box-filter.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoDepth } from '../photo/retouch.ts';

const name = 'guidedFilter';

const params = {
  radius: {
    type: 'i32',
    min: 1,
    limit: 500,
    slider: [1, 50],
    help: 'The radius of the smoothing window, in pixels.',
  },
  eps: {
    type: 'f32',
    min: 1e-12,
    slider: [1, 2000],
    help: 'The image is smoothed where the guide’s variance is below this, in stored units squared. Higher values smooth more.',
  },
} as const;

type GuidedFilter = <D extends PhotoDepth, C extends Channels>(
  image: GpuImage<D, C>,
  guide: GpuImage<PhotoDepth, 1 | 3 | 4>,
  ...options: OptionsArg<typeof params>
) => GpuImage<D, C>;

function mapOf(images: Record<string, GpuImage>, code: Code): MapStep {
  const inputs = Object.fromEntries(Object.entries(images).map(([input, image]) => [input, { image }]));
  return { kind: 'map', name, inputs, ...code };
}

export const guidedFilter: Op<GuidedFilter> = defineOp({
  name: 'guidedFilter',
  help: 'Smooths an image, but not across the edges in a guide image. It can also fit a rough mask to a photo.',
  depths: PHOTO_DEPTHS,
  args: {
    image: { type: 'image' },
    guide: {
      type: 'image',
      depths: PHOTO_DEPTHS,
      channels: PHOTO_CHANNELS,
      same: ['size'],
      help: 'The image whose edges are kept. It may be the same as the first image.',
    },
  },
  channels: PHOTO_CHANNELS,
  params,
  example: (image) => [image, image, { radius: 4, eps: 400 }],
  build({ image, guide, radius, eps }) {
    const windowMean = (step: MapStep): GpuImage => {
      const values = recipe(image, step, { depth: 'f32', channels: 4, alpha: false });
      return blur(values as GpuImage<'f32'>, { ksize: 2 * radius + 1, border: 'reflect' });
    };
    const moments = (part: number): GpuImage =>
      windowMean(mapOf({ src: image, guide }, { wgsl: momentsWgsl, uniforms: { part: i32(part) } }));
    const [colors, squares, crosses] = [4, 5, 6].map(moments);
    const fitOf = (channel: number): GpuImage =>
      windowMean(
        mapOf(
          { products: moments(channel), colors, squares, crosses },
          { wgsl: fitWgsl, uniforms: { eps: f32(eps) } },
        ),
      );
    const [r, g = r, b = r, a = r] = Array.from({ length: image.alpha ? 3 : image.channels }, (_, channel) =>
      fitOf(channel),
    );
    return recipe(image, mapOf({ src: image, guide, r, g, b, a }, { wgsl: applyWgsl }), {
      opaque: image.opaque,
    });
  },
});
