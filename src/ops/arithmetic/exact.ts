import wgsl from '../../../shaders/arithmetic/exact.wgsl';
import { defineOp, type Filter, type Op } from '../../core/define-op.ts';
import { clamp, saturate } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import {
  binaryMap,
  operands,
  pixelUniform,
  scalarOf,
  withItself,
  type Binary,
  type CheckedOperand,
  type Numeric,
} from './operand.ts';

type ExactOp = 'add' | 'subtract' | 'absdiff' | 'min' | 'max' | `bitwise${'And' | 'Or' | 'Xor' | 'Not'}`;

/** Saturates any sum of 8 or 16 bits, yet cannot overflow an i32. */
const FAR = 2 ** 30;

function exactMap(name: ExactOp, a: GpuImage, b: CheckedOperand): GpuImage {
  // A sum's scalar may lie outside the depth: adding -20 darkens a u8.
  const widened =
    (name === 'add' || name === 'subtract' || name === 'absdiff') && a.depth !== 'f32' && a.depth !== 'i32';
  const scalar = scalarOf(b).map((value) =>
    widened ? saturate(clamp(value, -FAR, FAR), 'i32') : saturate(value, a.depth),
  );
  return binaryMap(name, a, b, {
    wgsl,
    constants: { OPERATION: name },
    uniforms: { scalar: pixelUniform(a, scalar) },
  });
}

/* @__NO_SIDE_EFFECTS__ */
function exactOp(name: ExactOp, help: string): Op<Binary> {
  return defineOp({
    name,
    help,
    volumes: true,
    args: operands,
    example: withItself,
    build: ({ a, b }) => exactMap(name, a, b),
  });
}

export const add: Op<Binary> = exactOp(
  'add',
  'Adds b to a. The sum is clamped to the depth’s range, except in i32, where it wraps.',
);
export const subtract: Op<Binary> = exactOp(
  'subtract',
  'Subtracts b from a. The difference is clamped to the depth’s range, except in i32, where it wraps.',
);
export const absdiff: Op<Binary> = exactOp(
  'absdiff',
  'Gives the absolute difference, |a − b|. It is clamped to the depth’s range, except in i32, where it wraps.',
);
export const min: Op<Binary> = exactOp('min', 'Gives the lesser of a and b in each channel.');
export const max: Op<Binary> = exactOp('max', 'Gives the greater of a and b in each channel.');
export const bitwiseAnd: Op<Binary> = exactOp(
  'bitwiseAnd',
  'Gives a & b, which has the bits that are set in both values.',
);
export const bitwiseOr: Op<Binary> = exactOp(
  'bitwiseOr',
  'Gives a | b, which has the bits that are set in either value.',
);
export const bitwiseXor: Op<Binary> = exactOp(
  'bitwiseXor',
  'Gives a ^ b, which has the bits in which the two values differ.',
);

export const bitwiseNot: Op<Filter<{}, Numeric>> = defineOp({
  name: 'bitwiseNot',
  help: 'Inverts every bit, which turns a u8 or u16 image into its negative.',
  volumes: true,
  build: ({ image }) => exactMap('bitwiseNot', image, [0, 0, 0, 0]),
});
