import wgsl from '../../../shaders/palette/quantize.wgsl';
import { checkParam } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, type Channels } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { mapColor, recipe, view } from '../../core/recipe.ts';
import { i32 } from '../../core/step.ts';
import { colorChannels, MAX_COLORS } from './colors.ts';

const depths = ['u8', 'u16', 'f32'] as const;

/** Four numbers for each colour, with zero for the channels that are not compared. */
function parseColors(
  colors: readonly (number | ArrayLike<number>)[],
  name: string,
  image: GpuImage,
): Float32Array<ArrayBuffer> {
  if (!Array.isArray(colors)) throw mustBe(name, 'an array of colours', colors);
  if (colors.length > MAX_COLORS) throw mustBe(name, `at most ${MAX_COLORS} colours`, colors, 'limit');
  const vectors = new Float32Array(4 * colors.length);
  for (const [index, color] of colors.entries()) {
    const values = checkParam({ type: 'perChannel' }, color, `${name}[${index}]`, image) as number[];
    vectors.set(values.slice(0, colorChannels(image)), 4 * index);
  }
  return vectors;
}

const params = {
  colors: {
    type: 'custom',
    parse: parseColors,
    help: 'An array of colours in stored units, such as the centers from kmeans. A single number stands for a grey.',
  },
  labels: {
    type: 'bool',
    default: false,
    help: 'Returns each pixel’s index in colors instead of the colour, as one channel of u8.',
  },
} as const;

type Quantize = <D extends (typeof depths)[number], C extends Channels, Labels extends boolean = false>(
  image: GpuImage<D, C>,
  options: Options<typeof params> & { readonly labels?: Labels },
) => Labels extends true ? GpuImage<'u8', 1> : GpuImage<D, C>;

export const quantize: Op<Quantize> = defineOp({
  name: 'quantize',
  help: 'Replaces each pixel’s colour with the nearest one in a list.',
  depths,
  volumes: true,
  params,
  example: (image) => [image, { colors: [0, 0.5, 1].map((grey) => grey * DEPTH_INFO[image.depth].white) }],
  build({ image, colors, labels }) {
    const count = colors.length / 4;
    if (count === 0 && labels) throw mustBe('colors', 'at least one colour, for labels', []);
    // kmeans finds no colours in a picture that shows nothing.
    if (count === 0) return view(image);
    const step = {
      name: 'quantize',
      inputs: { src: { image } },
      wgsl,
      constants: { LABELS: labels },
      uniforms: { k: i32(count) },
      data: { colors: { vectors: colors } },
      cost: count,
    };
    if (labels) return recipe(image, { kind: 'map', ...step }, { depth: 'u8', channels: 1 });
    return mapColor(image, step);
  },
});
