import wgsl from '../../../shaders/arithmetic/float-function.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { mapColor } from '../../core/recipe.ts';

const FUNCTIONS = ['exp', 'log', 'sqrt'] as const;

type FloatFunction = Op<Filter<{}, 'f32'>>;

/* @__NO_SIDE_EFFECTS__ */
function floatFunction(name: (typeof FUNCTIONS)[number], help: string): FloatFunction {
  const constants = { OPERATION: FUNCTIONS.indexOf(name) };
  return defineOp({
    name,
    help,
    depths: ['f32'],
    volumes: true,
    build: ({ image }) => mapColor(image, { name, inputs: { src: { image } }, wgsl, constants }),
  });
}

export const exp: FloatFunction = floatFunction('exp', 'e to the power of each value.');
export const log: FloatFunction = floatFunction('log', 'The natural logarithm of each value.');
export const sqrt: FloatFunction = floatFunction('sqrt', 'The square root of each value.');
