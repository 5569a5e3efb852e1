import wgsl from '../../../shaders/photo/grain.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { f32, u32 } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, type PhotoOp } from './retouch.ts';

/** The grains along the long side, at a size of 1. */
const GRAINS = 1500;
const STRENGTH = 0.2;

const params = {
  amount: { type: 'f32', default: 0.25, min: 0, max: 1, help: 'The strength of the grain. 0 adds none.' },
  size: {
    type: 'f32',
    default: 1,
    min: 0.1,
    max: 20,
    slider: [0.5, 4],
    help: 'The size of the grains. At 1, each is 1/1500 of the image’s long side.',
  },
  seed: {
    type: 'u32',
    default: 0,
    max: 2 ** 31 - 1,
    slider: [0, 100],
    help: 'The random seed. Each seed gives a different pattern of grain.',
  },
} as const;

export const grain: PhotoOp<typeof params> = defineOp({
  name: 'grain',
  help: 'Adds colourless film grain, which looks the same at every image size.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  params,
  build({ image, amount, size, seed }) {
    const perPixel = GRAINS / size / Math.max(image.width, image.height);
    // A pixel that covers many grains shows only their mean.
    const strength = (STRENGTH * amount) / Math.hypot(1, 0.7 * perPixel);
    const uniforms = { grains_per_pixel: f32(perPixel), strength: f32(strength), seed: u32(seed) };
    return retouch('grain', image, amount === 0, { wgsl, uniforms });
  },
});
