import wgsl from '../../../shaders/photo/color-mix.wgsl';
import { defineOp } from '../../core/define-op.ts';
import { f32 } from '../../core/step.ts';
import { group } from '../../core/group.ts';
import { PHOTO_DEPTHS, retouch, spaceUniforms, type ColorOp } from './retouch.ts';

/** Where each band is strongest, in degrees of HSV's hue. */
const HUES = {
  red: 0,
  orange: 30,
  yellow: 60,
  green: 120,
  aqua: 180,
  blue: 225,
  purple: 270,
  magenta: 315,
} as const;
/** How far a hue of 1 turns. */
const HUE_REACH = 30;

const FIELDS = {
  hue: { type: 'f32', default: 0, min: -1, max: 1 },
  saturation: { type: 'f32', default: 0, min: -1, max: 1 },
  lightness: { type: 'f32', default: 0, min: -1, max: 1 },
} as const;
const band = group(
  FIELDS,
  'Changes this band by { hue, saturation, lightness }, each from -1 to 1. A hue of 1 turns it 30° towards the next band.',
);
const params = {
  red: band,
  orange: band,
  yellow: band,
  green: band,
  aqua: band,
  blue: band,
  purple: band,
  magenta: band,
} as const;

export const colorMix: ColorOp<typeof params> = defineOp({
  name: 'colorMix',
  help: 'Changes the hue, saturation and lightness of eight bands of colour. Greys do not change.',
  depths: PHOTO_DEPTHS,
  channels: [3, 4],
  volumes: true,
  params,
  example: (image) => [image, { blue: { saturation: 0.3, lightness: -0.5 }, green: { hue: -0.5 } }],
  build({ image, ...given }) {
    const bands = Object.entries(HUES).map(([name, degrees]) => {
      const { hue, saturation, lightness } = given[name as keyof typeof HUES];
      return [(hue * HUE_REACH) / 360, saturation, lightness, degrees / 360];
    });
    const isNeutral = bands.every(([hue, saturation, lightness]) => !hue && !saturation && !lightness);
    const uniforms = {
      ...spaceUniforms(image.colorSpace),
      bands: f32(...bands.flat(), ...bands[0].with(3, 1)),
    };
    return retouch('colorMix', image, isNeutral, { wgsl, uniforms });
  },
});
