import wgsl from '../../../shaders/photo/levels.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Param } from '../../core/params.ts';
import { f32, type Uniform } from '../../core/step.ts';
import { PHOTO_CHANNELS, PHOTO_DEPTHS, retouch, type PhotoOp } from './retouch.ts';

interface PerColor extends Param {
  readonly default: number;
  readonly parse: (value: number | ArrayLike<number>, name: string, image: GpuImage) => number[];
}

/** A number, or one for each colour channel. Arrives as three numbers. */
/* @__NO_SIDE_EFFECTS__ */
function perColor(help: string, neutral: number, min = 0, max = 1): PerColor {
  const parse: PerColor['parse'] = (value, name, { channels }) => {
    const type = typeof value === 'object' ? 'numbers' : 'f32';
    const checked = checkParam({ type, min, max, length: Math.min(channels, 3) }, value, name);
    const [r, g = r, b = r] = type === 'f32' ? [checked as number] : (checked as number[]);
    return [r, g, b];
  };
  return { type: 'perChannel', default: neutral, min, max, help, parse };
}

const params = {
  black: perColor(
    'The black point. Input at this level becomes outBlack, so raising it darkens the shadows.',
    0,
  ),
  white: perColor(
    'The white point. Input at this level becomes outWhite, so lowering it brightens the highlights.',
    1,
  ),
  gamma: perColor('Values above 1 brighten the midtones, and values below 1 darken them.', 1, 0.1, 10),
  outBlack: perColor('The level that the black point becomes. Raising it fades the shadows.', 0),
  outWhite: perColor('The level that the white point becomes. Lowering it dims the highlights.', 1),
};

const each = (value: (channel: number) => number): Uniform => f32(value(0), value(1), value(2));

export const levels: PhotoOp<typeof params> = defineOp({
  name: 'levels',
  help: 'Sets the black point, white point and gamma. Each option is a number or [r, g, b].',
  depths: PHOTO_DEPTHS,
  channels: PHOTO_CHANNELS,
  volumes: true,
  params,
  example: (image) => [image, { black: 0.05, white: 0.9, gamma: 1.2 }],
  build({ image, black, white, gamma, outBlack, outWhite }) {
    const crossed = black.findIndex((level, c) => white[c] - level < 1e-9);
    if (crossed >= 0) throw mustBe('white', `above black, ${black[crossed]}`, white[crossed]);
    const unit = DEPTH_INFO[image.depth].white;
    const uniforms = {
      black: each((c) => black[c] * unit),
      scale: each((c) => 1 / ((white[c] - black[c]) * unit)),
      power: each((c) => 1 / gamma[c]),
      out_black: f32(...outBlack),
      out_span: each((c) => outWhite[c] - outBlack[c]),
    };
    const neutral = black.every(
      (level, c) => level === 0 && white[c] === 1 && gamma[c] === 1 && outBlack[c] === 0 && outWhite[c] === 1,
    );
    return retouch('levels', image, neutral, { wgsl, uniforms });
  },
});
