import wgsl from '../../../shaders/arithmetic/pow.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32, i32 } from '../../core/step.ts';
import type { Numeric } from './operand.ts';

const params = {
  power: { type: 'f32', min: -1e9, max: 1e9, slider: [0, 4], help: 'The exponent.' },
} as const;

export const pow: Op<Filter<typeof params, Numeric>> = defineOp({
  name: 'pow',
  help: 'Raises each value to a power, rounded and saturated.',
  volumes: true,
  params,
  example: (image) => [image, { power: 0.9 }],
  build({ image, power }) {
    const uniforms = { power: f32(power), whole: i32(power % 1 ? -1 : Math.abs(power)) };
    return mapColor(image, { name: 'pow', inputs: { src: { image } }, wgsl, uniforms });
  },
});
