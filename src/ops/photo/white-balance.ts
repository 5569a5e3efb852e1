import wgsl from '../../../shaders/photo/white-balance.wgsl';
import { balancing, lightOf, SPACES, toLight, type Vector3 } from '../../core/color.ts';
import { defineOp } from '../../core/define-op.ts';
import { mustBe, WgcvError } from '../../core/errors.ts';
import { DEPTH_INFO, type ColorSpace } from '../../core/format.ts';
import { rowsOf } from '../color/convert-color.ts';
import { PHOTO_DEPTHS, retouch, spaceUniforms, type ColorOp } from './retouch.ts';

const DAYLIGHT = 6500;
/** How far a tint of 1 is from the light of a hot body, in CIE 1960's v. */
const TINT_REACH = 0.025;

const params = {
  neutral: {
    type: 'numbers',
    length: 3,
    above: 0,
    optional: true,
    help: 'The [r, g, b] of something in the image that should be grey, in stored units.',
  },
  kelvin: {
    type: 'f32',
    min: 2000,
    max: 15000,
    optional: true,
    help: 'The colour temperature of the light to correct for. 6500 changes nothing, and lower values, such as 2850 for tungsten, make the image bluer.',
  },
  tint: {
    type: 'f32',
    min: -1,
    max: 1,
    optional: true,
    help: 'Positive values shift the result towards magenta, and negative values towards green. It cannot be used with neutral.',
  },
} as const;

/** A hot body's u and v, by Krystek's fit. */
function glowOf(t: number): [number, number] {
  return [
    (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
      (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t),
    (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
      (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t),
  ];
}

function glowIn(space: ColorSpace, kelvin: number, tint: number): Vector3 {
  const [u, glow] = glowOf(kelvin);
  const v = glow + TINT_REACH * tint;
  return lightOf(space, [(1.5 * u) / v, 1, (4 - u - 10 * v) / (2 * v)]);
}

export const whiteBalance: ColorOp<typeof params> = defineOp({
  name: 'whiteBalance',
  help: 'Removes the colour cast of the light. Give either neutral, or kelvin and tint.',
  depths: PHOTO_DEPTHS,
  channels: [3, 4],
  volumes: true,
  params,
  example: (image) => [image, { kelvin: 4500 }],
  build({ image, neutral, kelvin, tint }) {
    const { colorSpace, depth } = image;
    if (neutral && (kelvin ?? tint) !== undefined)
      throw new WgcvError('argument', 'give neutral, or kelvin and tint, but not both');
    const light = neutral?.map((value) => toLight(value / DEPTH_INFO[depth].white, SPACES[colorSpace].curve));
    const matrix = light
      ? balancing(colorSpace, light, [1, 1, 1])
      : balancing(
          colorSpace,
          glowIn(colorSpace, kelvin ?? DAYLIGHT, tint ?? 0),
          glowIn(colorSpace, DAYLIGHT, 0),
        );
    if (!matrix.every(Number.isFinite)) throw mustBe('neutral', 'a colour that light can have', neutral);
    const isNeutral = !neutral && (kelvin ?? DAYLIGHT) === DAYLIGHT && !tint;
    return retouch('whiteBalance', image, isNeutral, {
      wgsl,
      uniforms: { ...spaceUniforms(colorSpace), matrix: rowsOf(matrix) },
    });
  },
});
