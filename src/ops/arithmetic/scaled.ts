import inDoubles from '../../../shaders/arithmetic/scaled-i32.wgsl';
import inFloats from '../../../shaders/arithmetic/scaled.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { doubles, f32 } from '../../core/step.ts';
import { binaryMap, operands, scalarOf, withItself, type Binary, type CheckedOperand } from './operand.ts';

type ScaledOp = 'multiply' | 'divide' | 'addWeighted';

const scaleParams = {
  scale: {
    type: 'f32',
    default: 1,
    slider: [0, 4],
    help: 'The factor by which the result is multiplied, before it is rounded.',
  },
} as const;

const weightParams = {
  weights: {
    type: 'pair',
    slider: [0, 1],
    help: 'The factors by which a and b are multiplied, in that order.',
  },
  offset: {
    type: 'f32',
    default: 0,
    slider: [-255, 255],
    help: 'The number that is added to the weighted sum, in stored units.',
  },
} as const;

type Scaled = Op<Binary<OptionsArg<typeof scaleParams>>>;

/** `factors` are the weights of `a` and `b`, then the offset. */
function scaledMap(name: ScaledOp, a: GpuImage, b: CheckedOperand, factors: number[]): GpuImage {
  const [wgsl, uniform] = a.depth === 'i32' ? [inDoubles, doubles] : [inFloats, f32];
  return binaryMap(name, a, b, {
    wgsl,
    constants: { OPERATION: name },
    uniforms: { scalar: uniform(...scalarOf(b)), factors: uniform(...factors) },
    cost: a.depth === 'i32' ? 200 : 1,
  });
}

/* @__NO_SIDE_EFFECTS__ */
function scaledOp(name: ScaledOp, help: string): Scaled {
  return defineOp({
    name,
    help,
    volumes: true,
    args: operands,
    params: scaleParams,
    example: withItself,
    build: ({ a, b, scale }) => scaledMap(name, a, b, [scale, 0, 0]),
  });
}

export const multiply: Scaled = scaledOp(
  'multiply',
  'Multiplies a by b. Integer results are rounded and clamped.',
);
export const divide: Scaled = scaledOp(
  'divide',
  'Divides a by b. Integer results are rounded and clamped, and are 0 where b is 0.',
);

export const addWeighted: Op<Binary<OptionsArg<typeof weightParams>>> = defineOp({
  name: 'addWeighted',
  help: 'Blends a and b as a weighted sum plus an offset. Integer results are rounded and clamped.',
  volumes: true,
  args: operands,
  params: weightParams,
  example: (image) => [image, image, { weights: [0.7, 0.4] }],
  build: ({ a, b, weights, offset }) => scaledMap('addWeighted', a, b, [...weights, offset]),
});
