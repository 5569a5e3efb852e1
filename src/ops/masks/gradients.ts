import linear from '../../../shaders/masks/linear.wgsl';
import radial from '../../../shaders/masks/radial.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_DEPTHS } from '../../core/format.ts';
import { f32 } from '../../core/step.ts';
import { drawn, LIKE, POINT, type DrawnMaskOp } from './drawn.ts';

const linearParams = {
  from: { ...POINT, help: 'Where the fade starts, in pixels. The mask is 255 up to this point.' },
  to: { ...POINT, help: 'Where the fade ends, in pixels. The mask is 0 beyond this point.' },
} as const;

export const linearMask: DrawnMaskOp<typeof linearParams> = defineOp({
  name: 'linearMask',
  help: 'Makes a mask that fades from one point to another, like a graduated filter.',
  depths: ALL_DEPTHS,
  args: LIKE,
  params: linearParams,
  example: (like) => [like, { from: { x: 0, y: 0 }, to: { x: 0, y: like.height } }],
  build({ like, from, to }) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    if (length === 0) throw mustBe('to', 'another point than from', [to.x, to.y]);
    const direction = f32((to.x - from.x) / length, (to.y - from.y) / length);
    return drawn('linearMask', like, {
      wgsl: linear,
      uniforms: { end: f32(to.x, to.y), direction, length: f32(length) },
    });
  },
});

const radialParams = {
  center: { ...POINT, help: 'The ellipse’s centre, in pixels.' },
  radius: {
    type: 'pair',
    min: 0.01,
    max: POINT.max,
    slider: [1, 2000],
    help: 'The radius in pixels: a number for a circle, or [x, y] for an ellipse.',
  },
  angle: {
    type: 'f32',
    default: 0,
    slider: [-90, 90],
    help: 'How far the ellipse is turned clockwise, in degrees.',
  },
  feather: {
    type: 'f32',
    default: 0.5,
    min: 0,
    max: 1,
    help: 'The fraction of the radius over which the mask fades. 0 gives a hard edge.',
  },
} as const;

export const radialMask: DrawnMaskOp<typeof radialParams> = defineOp({
  name: 'radialMask',
  help: 'Makes a mask that covers an ellipse, and fades towards its outline.',
  depths: ALL_DEPTHS,
  args: LIKE,
  params: radialParams,
  example: (like) => [
    like,
    { center: { x: like.width / 2, y: like.height / 2 }, radius: [like.width / 3, like.height / 3] },
  ],
  build({ like, center, radius, angle, feather }) {
    const radians = (angle * Math.PI) / 180;
    const uniforms = {
      center: f32(center.x, center.y),
      radius: f32(...radius),
      axis: f32(Math.cos(radians), Math.sin(radians)),
      feather: f32(feather),
    };
    return drawn('radialMask', like, { wgsl: radial, uniforms });
  },
});
