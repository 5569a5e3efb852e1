import wgsl from '../../../shaders/arithmetic/normalize.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { ARITHMETIC_DEPTHS, DEPTH_INFO, type Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32 } from '../../core/step.ts';
import { extent } from '../statistics/extent.ts';
import type { Numeric } from './operand.ts';

const params = {
  min: { type: 'f32', default: 0, slider: [0, 255], help: 'The value that the image’s least value becomes.' },
  max: {
    type: 'f32',
    optional: true,
    slider: [0, 255],
    help: 'The value that the image’s greatest value becomes. The default is white, such as 255 in u8.',
  },
  depth: {
    type: 'enum',
    values: ARITHMETIC_DEPTHS,
    optional: true,
    help: 'The depth of the result. The default is the image’s own.',
  },
} as const;

type Normalize = <From extends Numeric, C extends Channels, To extends Numeric = From>(
  image: GpuImage<From, C>,
  options?: Omit<Options<typeof params>, 'depth'> & { readonly depth?: To | undefined },
) => GpuImage<NoInfer<To>, C>;

export const normalize: Op<Normalize> = defineOp({
  name: 'normalize',
  help: 'Stretches the image’s values to run from min to max. All channels are scaled alike.',
  volumes: true,
  params,
  build({ image, depth = image.depth, min, max = DEPTH_INFO[depth].white }) {
    const inputs = {
      src: { image },
      extent: { image: extent(image, { finite: true }), region: 'all' },
    } as const;
    const uniforms = { range: f32(Math.min(min, max), Math.max(min, max)) };
    return mapColor(image, { name: 'normalize', inputs, wgsl, uniforms }, { depth });
  },
});
