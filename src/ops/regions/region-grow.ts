import plantRange from '../../../shaders/regions/plant-range.wgsl';
import sow from '../../../shaders/regions/sow.wgsl';
import { oneOf } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { i32 } from '../../core/step.ts';
import { forestKernel, rowWords, seededSets, WORD_PIXELS } from './forest.ts';

export interface Seed {
  readonly x: number;
  readonly y: number;
  /** The slice, in a volume. 0 by default. */
  readonly z?: number;
}

/** Each seed as the index of its bit among the forest's members. */
function parseSeeds(seeds: readonly Seed[], name: string, image: GpuImage): Uint32Array<ArrayBuffer> {
  if (!Array.isArray(seeds)) throw mustBe(name, 'an array of points, { x, y }', seeds);
  const { width, height, slices } = image;
  const coordinate = (value: number, size: number, index: number, axis: string): number => {
    if (Number.isInteger(value) && value >= 0 && value < size) return value;
    throw mustBe(`${name}[${index}].${axis}`, `a whole number inside the image, 0 to ${size - 1}`, value);
  };
  const rowBits = rowWords(width) * WORD_PIXELS;
  const bits = new Uint32Array(seeds.length);
  for (let index = 0; index < seeds.length; index++) {
    const seed: Seed = seeds[index];
    const x = coordinate(seed?.x, width, index, 'x');
    const y = coordinate(seed.y, height, index, 'y');
    bits[index] = (coordinate(seed.z ?? 0, slices, index, 'z') * height + y) * rowBits + x;
  }
  return bits;
}

/** The rank, as the kernel gives it, of the least f32 that is not below `bound`. */
function floatRankFrom(bound: number): number {
  const nearest = Math.fround(bound);
  const [magnitude] = new Int32Array(Float32Array.of(Math.abs(nearest)).buffer);
  return Math.sign(nearest) * magnitude + Number(nearest < bound);
}

/** The first and last rank of the values of `depth` from `min` to `max`. */
function rankBounds(min: number, max: number, depth: Depth): [number, number] {
  const info = DEPTH_INFO[depth];
  if (info.float) return [floatRankFrom(min), -floatRankFrom(-max)];
  const low = Math.max(Math.ceil(min), info.min);
  const high = Math.min(Math.floor(max), info.max);
  return low <= high ? [low, high] : [1, 0];
}

const params = {
  seeds: {
    type: 'custom',
    parse: parseSeeds,
    help: 'An array of the pixels to grow from, each { x, y }, or { x, y, z } in a volume.',
  },
  min: {
    type: 'f32',
    values: [-Infinity],
    slider: [0, 255],
    help: 'The least value that the region may include, in stored units.',
  },
  max: {
    type: 'f32',
    values: [Infinity],
    slider: [0, 255],
    help: 'The greatest value that the region may include, in stored units.',
  },
  connectivity: {
    type: 'enum',
    values: [4, 8, 6, 26],
    optional: true,
    help: 'How many neighbours a pixel connects to: 4, or by default 8 with diagonals. In a volume it is 6 by default, or 26 with diagonals.',
  },
} as const;

export const regionGrow: Op<
  (image: GpuImage<Exclude<Depth, 'f64'>, 1>, options: Options<typeof params>) => GpuImage<'u8', 1>
> = defineOp({
  name: 'regionGrow',
  help: 'Makes a mask of the pixels that are connected to a seed through values from min to max.',
  channels: [1],
  volumes: true,
  params,
  example: (image) => [
    image,
    {
      seeds: [{ x: image.width >> 1, y: image.height >> 1 }],
      min: 0,
      max: DEPTH_INFO[image.depth].white * 0.75,
    },
  ],
  build({ image, seeds, min, max, connectivity = image.slices > 1 ? 6 : 8 }) {
    const [kind, allowed] = image.slices > 1 ? ['a volume', [6, 26]] : ['a 2D image', [4, 8]];
    if (!allowed.includes(connectivity))
      throw mustBe('connectivity', `${oneOf(allowed)} in ${kind}`, connectivity);
    const bounds = i32(...rankBounds(min, max, image.depth));
    const planting = [forestKernel(image, { wgsl: plantRange, run: WORD_PIXELS / 2, uniforms: { bounds } })];
    if (seeds.length > 0) {
      const kernel = { wgsl: sow, data: { seeds }, threads: seeds.length };
      planting.push(forestKernel(image, kernel));
    }
    return seededSets(image, 'regionGrow', planting, connectivity);
  },
});
