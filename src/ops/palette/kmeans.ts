import wgsl from '../../../shaders/palette/compactness.wgsl';
import { mask } from '../../core/common-params.ts';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import type { GpuImage } from '../../core/image.ts';
import { i32 } from '../../core/step.ts';
import { totals } from '../statistics/totals.ts';
import { paletteOf } from './clustering.ts';
import { colorChannels, MAX_COLORS } from './colors.ts';

const params = {
  k: {
    type: 'u32',
    default: 8,
    min: 1,
    limit: MAX_COLORS,
    slider: [1, 32],
    help: 'The maximum number of colours to find.',
  },
  iterations: {
    type: 'u32',
    default: 10,
    min: 1,
    limit: 1000,
    slider: [1, 50],
    help: 'How many times the colours are refined on the whole image, after a first guess from a sample of it.',
  },
  seed: {
    type: 'u32',
    default: 0,
    max: 0xffffffff,
    slider: [0, 100],
    help: 'The random seed for the first guess. Another seed may give other colours.',
  },
  mask,
} as const;

/** The largest cluster first. None is empty, so there may be fewer than `k`. */
export interface Clusters {
  /** In stored units: a number for each channel but a picture's alpha. */
  centers: number[][];
  /** How many pixels are nearest to each centre. */
  counts: number[];
  /** The sum of their squared distances from it. */
  compactness: number;
}

/** From the palette's values, and the compactness on its scale; see shaders/palette/grid.wgsl. */
function clustersIn(palette: readonly number[], compactness: number, k: number, channels: number): Clusters {
  const pixel = (index: number): number[] => palette.slice(4 * index, 4 * index + 4);
  const [scale] = pixel(k);
  const clusters = Array.from({ length: k }, (_, index) => {
    const [, high, low] = pixel(k + index);
    return { point: pixel(index).slice(0, channels), count: high * 2 ** 16 + low };
  })
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => b.count - a.count);
  return {
    centers: clusters.map(({ point }) => point.map((value) => value / scale)),
    counts: clusters.map(({ count }) => count),
    compactness: compactness / scale ** 2,
  };
}

export const kmeans: Op<
  (image: GpuImage<'u8' | 'u16' | 'f32'>, ...options: OptionsArg<typeof params>) => Promise<Clusters>
> = defineOp({
  name: 'kmeans',
  help: 'Finds the k colours that best represent an image, with the commonest first. Fully transparent pixels do not count.',
  depths: ['u8', 'u16', 'f32'],
  volumes: true,
  params,
  resolves: true,
  example: (image) => [image, { k: 5 }],
  async build(clustering): Promise<Clusters> {
    const { image, k } = clustering;
    const [[[compactness]], palette] = await totals(image, {
      name: 'kmeans',
      wgsl,
      type: 'float',
      lanes: 1,
      mask: clustering.mask,
      guide: paletteOf(clustering),
      uniforms: { k: i32(k) },
      cost: 4 + k,
    });
    return clustersIn(palette, compactness.value, k, colorChannels(image));
  },
});
