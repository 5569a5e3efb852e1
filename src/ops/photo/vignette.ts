import wgsl from '../../../shaders/photo/vignette.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { f32 } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, type PhotoOp } from './retouch.ts';

const params = {
  amount: { type: 'f32', default: 0.4, min: -1, max: 1, help: '1 fades to black, -1 to white.' },
  midpoint: { type: 'f32', default: 0.7, min: 0, max: 1, help: 'Where half is reached: 1 is a corner.' },
  feather: { type: 'f32', default: 0.7, min: 0, max: 1, help: 'The width of the fade.' },
  roundness: { type: 'f32', default: 0, min: 0, max: 1, help: "From the frame's ellipse to a circle." },
  center: { type: 'point', default: { x: 0.5, y: 0.5 }, min: 0, max: 1, help: 'In shares of the size.' },
} as const;

export const vignette: PhotoOp<typeof params> = defineOp({
  name: 'vignette',
  help: 'Darkens or lightens the edges, alike at every image size.',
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
