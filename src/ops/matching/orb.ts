import wgsl from '../../../shaders/matching/grey.wgsl';
import { mask } from '../../core/common-params.ts';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import { findFeatures, WINDOW_REACH, type Features } from './features.ts';

const params = {
  maxFeatures: {
    type: 'i32',
    min: 1,
    limit: 1_000_000,
    default: 500,
    slider: [1, 10_000],
    help: 'The maximum number of keypoints to return. They are shared out among the scales.',
  },
  scaleFactor: {
    type: 'f32',
    above: 1,
    max: 2,
    default: 1.2,
    help: 'The factor by which the image shrinks from one scale to the next.',
  },
  nLevels: { type: 'i32', min: 1, max: 32, default: 8, help: 'The maximum number of scales to search.' },
  edgeThreshold: {
    type: 'i32',
    min: WINDOW_REACH,
    default: 31,
    slider: [WINDOW_REACH, 100],
    help: 'The width of the margin in which no keypoints are found, in pixels at each scale.',
  },
  fastThreshold: {
    type: 'i32',
    min: 0,
    max: 255,
    default: 20,
    help: 'A keypoint must differ from its surroundings by more than this, where white is 255.',
  },
  mask,
} as const;

function greyOf(image: GpuImage): GpuImage {
  if (image.channels === 1 && image.depth === 'u8') return image;
  const step = { kind: 'map', name: 'orbGrey', inputs: { src: { image } }, wgsl } as const;
  return recipe(image, step, { channels: 1, depth: 'u8' });
}

export const orb: Op<
  (
    image: GpuImage<'u8' | 'u16' | 'f32', 1 | 3 | 4>,
    ...options: OptionsArg<typeof params>
  ) => Promise<Features>
> = defineOp({
  name: 'orb',
  help: 'Finds distinctive keypoints at several scales, and gives each a descriptor for matching it in another image.',
  depths: ['u8', 'u16', 'f32'],
  channels: [1, 3, 4],
  params,
  example: (image) => [image, { maxFeatures: 5000 }],
  resolves: true,
  build: async ({ image, ...options }): Promise<Features> =>
    (await findFeatures([greyOf(image)], options))[0],
});
