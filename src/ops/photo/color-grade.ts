import wgsl from '../../../shaders/photo/color-grade.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { clamp } from '../../core/format.ts';
import { group } from '../../core/group.ts';
import { f32, type Uniform } from '../../core/step.ts';
import { PHOTO_DEPTHS, retouch, spaceUniforms, type ColorOp } from './retouch.ts';

/** The difference between a tint's channels at an amount of 1. */
const STRENGTH = 0.3;

const FIELDS = {
  hue: { type: 'f32', default: 0 },
  amount: { type: 'f32', default: 0, min: 0, max: 1 },
} as const;
const wheel = group(
  FIELDS,
  'The tint for these tones, as { hue, amount }. The hue is in degrees (0 is red, 120 green, 240 blue), and the amount is from 0 to 1.',
);
const params = {
  shadows: wheel,
  midtones: wheel,
  highlights: wheel,
  balance: {
    type: 'f32',
    default: 0,
    min: -1,
    max: 1,
    help: 'Positive values give more of the image the highlights’ tint, and negative values the shadows’ tint.',
  },
} as const;

function tintOf({ hue, amount }: { hue: number; amount: number }, weights: readonly number[]): Uniform {
  const pure = [0, 120, 240].map((peak) =>
    clamp(Math.abs(((((hue - peak) % 360) + 360) % 360) - 180) / 60 - 1, 0, 1),
  );
  const luma = pure.reduce((sum, value, channel) => sum + value * weights[channel], 0);
  return f32(...pure.map((value) => STRENGTH * amount * (value - luma)));
}

export const colorGrade: ColorOp<typeof params> = defineOp({
  name: 'colorGrade',
  help: 'Tints the shadows, midtones and highlights, and keeps their brightness.',
  depths: PHOTO_DEPTHS,
  channels: [3, 4],
  volumes: true,
  params,
  example: (image) => [image, { shadows: { hue: 200, amount: 0.4 }, highlights: { hue: 35, amount: 0.4 } }],
  build({ image, balance, ...wheels }) {
    const space = spaceUniforms(image.colorSpace);
    const tints = Object.entries(wheels).map(([name, each]) => [name, tintOf(each, space.luminance.values)]);
    const uniforms = { ...space, ...Object.fromEntries(tints), lean: f32(3 ** balance) };
    return retouch(
      'colorGrade',
      image,
      Object.values(wheels).every(({ amount }) => amount === 0),
      { wgsl, uniforms },
    );
  },
});
