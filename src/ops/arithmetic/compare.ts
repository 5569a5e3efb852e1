import wgsl from '../../../shaders/arithmetic/compare.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { saturate, type Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { i32 } from '../../core/step.ts';
import { binaryMap, operands, pixelUniform, scalarOf, type Numeric, type Operand } from './operand.ts';

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;
const NAMES = {
  '==': 'equal',
  '!=': 'unequal',
  '<': 'less',
  '<=': 'atMost',
  '>': 'greater',
  '>=': 'atLeast',
};

const params = {
  op: {
    type: 'enum',
    values: COMPARISONS,
    help: 'The comparison to make, with a on its left and b on its right.',
  },
} as const;

type Compare = <D extends Numeric, C extends Channels>(
  a: GpuImage<D, C>,
  b: Operand<NoInfer<D>>,
  options: Options<typeof params>,
) => GpuImage<'u8', C>;

export const compare: Op<Compare> = defineOp({
  name: 'compare',
  help: 'Compares a with b in each channel, and gives 255 where the comparison is true and 0 elsewhere.',
  volumes: true,
  args: operands,
  params,
  example: (image) => [image, 100, { op: '>' }],
  build({ a, b, op }) {
    const OPERATION = NAMES[op];
    const given = scalarOf(b);
    // The depth's nearest value orders every other as the scalar does, so only equality needs its own answer.
    const nearest = given.map((value) => saturate(value, a.depth));
    const whenEqual = nearest.map((value, channel) => {
      const gap = value - given[channel];
      return Number(
        { '==': gap === 0, '!=': gap !== 0, '<': gap < 0, '<=': gap <= 0, '>': gap > 0, '>=': gap >= 0 }[op],
      );
    });
    const uniforms = { scalar: pixelUniform(a, nearest), when_equal: i32(...whenEqual) };
    return binaryMap('compare', a, b, { wgsl, constants: { OPERATION }, uniforms }, { depth: 'u8' });
  },
});
