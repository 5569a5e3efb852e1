import wgsl from '../../../shaders/photo/vignette.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { f32 } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, type PhotoOp } from './retouch.ts';

const params = {
  amount: {
    type: 'f32',
    default: 0.4,
    min: -1,
    max: 1,
    help: 'Positive values darken the edges, and negative values lighten them. 1 fades to black, and -1 to white.',
  },
  midpoint: {
    type: 'f32',
    default: 0.7,
    min: 0,
    max: 1,
    help: 'The distance at which the effect is at half strength, from 0 at the centre to 1 at a corner.',
  },
  feather: {
    type: 'f32',
    default: 0.7,
    min: 0,
    max: 1,
    help: 'The width of the fade, as a fraction of the distance from centre to corner. 0 gives a hard edge.',
  },
  roundness: {
    type: 'f32',
    default: 0,
    min: 0,
    max: 1,
    help: 'At 0 the vignette is an ellipse with the image’s proportions, and at 1 it is a circle.',
  },
  center: {
    type: 'point',
    default: { x: 0.5, y: 0.5 },
    min: 0,
    max: 1,
    help: 'The vignette’s centre, as fractions of the image’s width and height.',
  },
} as const;

export const vignette: PhotoOp<typeof params> = defineOp({
  name: 'vignette',
  help: 'Darkens or lightens the edges. The effect looks the same at every image size.',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  params,
  build({ image, amount, midpoint, feather, roundness, center }) {
    const { width, height } = image;
    const stretch = (width / height) ** roundness;
    const toCorner = Math.hypot(stretch, 1) / 2;
    const uniforms = {
      center: f32(center.x * width - 0.5, center.y * height - 0.5),
      scale: f32(stretch / width / toCorner, 1 / height / toCorner),
      midpoint: f32(midpoint),
      sharpness: f32(1 / Math.max(feather, 1e-6)),
      amount: f32(amount),
    };
    return retouch('vignette', image, amount === 0, { wgsl, uniforms });
  },
});
