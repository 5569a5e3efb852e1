import wgsl from '../../../shaders/arithmetic/float-function.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mapColor } from '../../core/recipe.ts';

type FloatFunction = Op<Filter<{}, 'f32'>>;

/* @__NO_SIDE_EFFECTS__ */
function floatFunction(name: 'exp' | 'log' | 'sqrt', help: string): FloatFunction {
  const constants = { OPERATION: name };
  return defineOp({
    name,
    help,
    depths: ['f32'],
    volumes: true,
    build: ({ image }) => mapColor(image, { name, inputs: { src: { image } }, wgsl, constants }),
  });
}

export const exp: FloatFunction = floatFunction('exp', 'Raises e to the power of each value.');
export const log: FloatFunction = floatFunction('log', 'Takes the natural logarithm of each value.');
export const sqrt: FloatFunction = floatFunction('sqrt', 'Takes the square root of each value.');
