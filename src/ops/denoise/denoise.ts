import quarterWgsl from '../../../shaders/denoise/quarter.wgsl';
import coarseWgsl from '../../../shaders/denoise/shrink-coarse.wgsl';
import fineWgsl from '../../../shaders/denoise/shrink-fine.wgsl';
import { defineOp } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow, scaledRegion, type Rect } from '../../core/rect.ts';
import { f32, type Code, type Input, type KernelStep, type Uniform } from '../../core/step.ts';
import { fill } from '../layout/fill.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, type PhotoOp } from '../photo/retouch.ts';
import { noiseLevelOf, OPPONENT } from './noise-level.ts';

const name = 'denoise';

const params = {
  luma: {
    type: 'f32',
    default: 1,
    min: 0,
    max: 4,
    slider: [0, 2],
    help: 'How strongly to denoise lightness. 0 leaves it alone, 1 removes its noise, and more smooths detail too.',
  },
  chroma: {
    type: 'f32',
    default: 1,
    min: 0,
    max: 4,
    slider: [0, 2],
    help: 'How strongly to denoise colour. 0 leaves it alone, 1 removes its noise, and more smooths detail too.',
  },
  sigma: {
    type: 'f32',
    min: 0,
    optional: true,
    slider: [0, 50],
    help: 'The standard deviation of the noise, in stored units. By default it is measured from the image.',
  },
} as const;

const touchedBlocks = (tile: Rect): Rect => grow(tile, 8, 8);

function quarterOf(image: GpuImage): GpuImage {
  const region = ({ x, y, width, height }: Rect): Rect => ({
    x: 4 * x,
    y: 4 * y,
    width: 4 * width,
    height: 4 * height,
  });
  return recipe(
    image,
    {
      kind: 'map',
      name,
      wgsl: quarterWgsl,
      inputs: { src: { image, region, border: 'reflect101' } },
      cost: 16,
    },
    { depth: 'f32', alpha: false, width: Math.ceil(image.width / 4), height: Math.ceil(image.height / 4) },
  );
}

function shrinking(image: GpuImage, code: Code, inputs: Record<string, Input>): KernelStep {
  const src = { image, region: touchedBlocks, border: 'reflect101' } as const;
  return {
    kind: 'kernels',
    tiling: 'anywhere',
    name,
    inputs: { src, ...inputs },
    kernels: [{ ...code, workgroup: [8, 16], cost: 600 }],
  };
}

export const denoise: PhotoOp<typeof params> = defineOp({
  name: 'denoise',
  help: 'Measures the noise in a photo, and removes it.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  params,
  build({ image, luma, chroma, sigma: given }) {
    if (given === 0 || (luma === 0 && chroma === 0)) return view(image);
    const quarter = quarterOf(image);
    const level = given
      ? fill(image.context, { ...OPPONENT, width: 1, height: 1, value: given })
      : noiseLevelOf(image, quarter);
    const sigma = { image: level, region: 'all' } as const;
    // Up to 1 a share of the noise is removed, which leaves an even grain. Beyond, more counts as noise.
    const strengths = [luma, chroma, chroma];
    const amount = f32(...strengths.map((strength) => Math.min(strength, 1)));
    const scale = (factor: number): Uniform =>
      f32(...strengths.map((strength) => factor * Math.max(strength, 1)));

    const blotches = recipe(
      quarter,
      shrinking(quarter, { wgsl: coarseWgsl, uniforms: { scale: scale(1 / 4) } }, { sigma }),
      OPPONENT,
    );
    const region = (tile: Rect): Rect => scaledRegion(1 / 4, 1 / 4)(touchedBlocks(tile));
    const coarse = { image: blotches, region, border: 'replicate' } as const;
    const code = { wgsl: fineWgsl, uniforms: { scale: scale(1), amount } };
    return recipe(image, shrinking(image, code, { sigma, coarse }), { opaque: image.opaque });
  },
});
