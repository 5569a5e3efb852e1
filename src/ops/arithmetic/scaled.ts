import inDoubles from '../../../shaders/arithmetic/scaled-i32.wgsl';
import inFloats from '../../../shaders/arithmetic/scaled.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { doubles, f32 } from '../../core/step.ts';
import { binaryMap, operands, scalarOf, withItself, type Binary, type CheckedOperand } from './operand.ts';

type ScaledOp = 'multiply' | 'divide' | 'addWeighted';

const scaleParams = {
  scale: { type: 'f32', default: 1, slider: [0, 4], help: 'Multiplies each value.' },
} as const;

const weightParams = {
  weights: { type: 'pair', slider: [0, 1], help: 'The weights of a and b.' },
  offset: { type: 'f32', default: 0, slider: [-255, 255], help: 'Added after scaling.' },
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

export const multiply: Scaled = scaledOp('multiply', 'a × scale × b, rounded and saturated.');
export const divide: Scaled = scaledOp(
  'divide',
  'a × scale / b, rounded and saturated. An integer over 0 is 0.',
);

export const addWeighted: Op<Binary<OptionsArg<typeof weightParams>>> = defineOp({
  name: 'addWeighted',
  help: 'A weighted sum plus an offset, rounded and saturated.',
  volumes: true,
  args: operands,
  params: weightParams,
  example: (image) => [image, image, { weights: [0.7, 0.4] }],
  build: ({ a, b, weights, offset }) => scaledMap('addWeighted', a, b, [...weights, offset]),
});
