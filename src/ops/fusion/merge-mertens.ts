import share from '../../../shaders/fusion/share.wgsl';
import weigh from '../../../shaders/fusion/weigh.wgsl';
import { checkColorSpaces, checkParam } from '../../core/check.ts';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Param, Values } from '../../core/params.ts';
import { recipe, view } from '../../core/recipe.ts';
import { grow } from '../../core/rect.ts';
import { f32, type Input } from '../../core/step.ts';
import { add } from '../arithmetic/exact.ts';
import { blendPyramids } from './blend-pyramids.ts';

const name = 'mergeMertens';
const depths = ['u8', 'u16', 'f32'] as const;
const channels = [1, 3, 4] as const;

const params = {
  contrast: {
    type: 'f32',
    default: 1,
    min: 0,
    slider: [0, 3],
    help: 'How strongly pixels with fine detail are preferred.',
  },
  saturation: {
    type: 'f32',
    default: 1,
    min: 0,
    slider: [0, 3],
    help: 'How strongly vivid pixels are preferred.',
  },
  exposure: {
    type: 'f32',
    default: 1,
    min: 0,
    slider: [0, 3],
    help: 'How strongly pixels near mid-grey are preferred.',
  },
} as const;

function parseShots(shots: readonly GpuImage[], argument: string): readonly GpuImage[] {
  if (!Array.isArray(shots) || shots.length === 0) throw mustBe(argument, 'an array of GpuImages', shots);
  const param: Param = { type: 'image', depths, channels, volumes: false, same: ['size', 'channels'] };
  const named: Record<string, GpuImage> = {};
  for (const [index, shot] of shots.entries()) {
    const label = `${argument}[${index}]`;
    named[label] = checkParam(param, shot, label, shots[0]) as GpuImage;
    if (shot.alpha !== shots[0].alpha)
      throw mustBe(label, `${shot.alpha ? 'without' : 'with'} alpha, as the first image is`, shot);
  }
  checkColorSpaces(Object.keys(named), named);
  return shots;
}

function weightOf(
  shot: GpuImage,
  { contrast, saturation, exposure }: Values<typeof params>,
): GpuImage<'f32'> {
  const src: Input = { image: shot, region: (tile) => grow(tile, 1, 1), border: 'reflect101' };
  const uniforms = { powers: f32(contrast, saturation, exposure) };
  return recipe(
    shot,
    { kind: 'map', name, inputs: { src }, wgsl: weigh, uniforms, cost: 5 },
    { depth: 'f32', channels: 1 },
  ) as GpuImage<'f32'>;
}

function shareOf(weight: GpuImage, total: GpuImage): GpuImage {
  const inputs = { weight: { image: weight }, total: { image: total } };
  return recipe(weight, { kind: 'map', name, inputs, wgsl: share });
}

export const mergeMertens: Op<
  <C extends (typeof channels)[number]>(
    images: readonly GpuImage<(typeof depths)[number], C>[],
    ...options: OptionsArg<typeof params>
  ) => GpuImage<'f32', C>
> = defineOp({
  name,
  help: 'Fuses aligned shots of different exposures into one that shows the best of each. The result is f32, with white at 1.',
  depths,
  channels,
  args: {
    images: {
      type: 'custom',
      parse: parseShots,
      help: 'An array of shots with the same size and channels, in any order.',
    },
  },
  params,
  example: (image) => [[image, view(image)]],
  build({ images, ...powers }) {
    const weights = images.map((shot) => weightOf(shot, powers));
    const total = weights.reduce((sum, weight) => add(sum, weight));
    const layers = images.map((color, index) => ({ color, share: shareOf(weights[index], total) }));
    return blendPyramids(name, layers);
  },
});
