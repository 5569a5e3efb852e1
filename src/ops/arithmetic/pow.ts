import wgsl from '../../../shaders/arithmetic/pow.wgsl';
import lookUp from '../../../shaders/pixel/lut.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32, i32, type Code } from '../../core/step.ts';
import type { Numeric } from './operand.ts';

const params = {
  power: {
    type: 'f32',
    min: -1e9,
    max: 1e9,
    slider: [0, 4],
    help: 'The exponent to which each value is raised.',
  },
} as const;

/** Looking a byte up is several times faster than raising it. */
function tabulated(power: number): Code {
  // OpenCV rounds the integer 1 / 2 away from zero.
  const nudge = power === -1 ? 1.1 : 1;
  const { buffer } = new Uint8ClampedArray(256).map((_, value) => nudge * value ** power);
  return { wgsl: lookUp, constants: { PLANES: 1 }, data: { entries: new Uint32Array(buffer) } };
}

export const pow: Op<Filter<typeof params, Numeric>> = defineOp({
  name: 'pow',
  help: 'Raises each value to a power. Integer results are rounded and clamped.',
  volumes: true,
  params,
  example: (image) => [image, { power: 0.9 }],
  build({ image, power }) {
    const uniforms = { power: f32(power), whole: i32(power % 1 ? -1 : Math.abs(power)) };
    const code = image.depth === 'u8' ? tabulated(power) : { wgsl, uniforms };
    return mapColor(image, { name: 'pow', inputs: { src: { image } }, ...code });
  },
});
