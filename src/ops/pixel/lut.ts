import fromDoubles from '../../../shaders/pixel/lut-f64.wgsl';
import fromImage from '../../../shaders/pixel/lut-image.wgsl';
import fromEntries from '../../../shaders/pixel/lut.wgsl';
import { checkParam, oneOf } from '../../core/check.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { DEPTH_INFO, saturate, type Channels, type Depth, type PixelArray } from '../../core/format.ts';
import { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';
import { newVectors } from '../../core/slab.ts';
import type { MapStep } from '../../core/step.ts';
import { depthOf, type DepthOf } from '../../core/typed-arrays.ts';
import { merge } from '../layout/merge.ts';
import { split } from '../layout/split.ts';
import { convertTo } from './convert-to.ts';

const ENTRIES = 256;

type Table = GpuImage | ArrayLike<number>;

/** A copy of a host table, one channel after another. */
interface Planes {
  readonly depth: Depth;
  readonly channels: number;
  readonly values: PixelArray;
}

type TableDepth<T, Plain> = T extends GpuImage<infer D> ? D : T extends ArrayBufferView ? DepthOf<T> : Plain;

type Lut = <D extends 'u8' | 'i8', C extends Channels, T extends Table>(
  image: GpuImage<D, C>,
  table: T,
) => GpuImage<TableDepth<T, D>, C>;

function parseTable(table: Table, name: string, image: GpuImage): GpuImage | Planes {
  const counts = image.alpha ? [1, 3, 4] : image.channels > 1 ? [1, image.channels] : [1];
  if (table instanceof GpuImage) {
    if (table.width === ENTRIES && table.height * table.slices === 1 && counts.includes(table.channels)) {
      return table;
    }
    throw mustBe(name, `a 256 × 1 image whose channels number ${oneOf(counts)}`, table);
  }
  const plain = Array.isArray(table);
  const depth = plain ? image.depth : depthOf(table);
  if (!depth) throw mustBe(name, 'an array, a typed array of one of the depths, or a GpuImage', table);
  const channels = table.length / ENTRIES;
  if (!counts.includes(channels)) {
    throw mustBe(name, `${oneOf(counts.map((count) => count * ENTRIES))} entries long`, table);
  }
  const { array, bytes } = DEPTH_INFO[depth];
  const { buffer, byteOffset } = newVectors((table.length * bytes) / 16);
  const values = new array(buffer, byteOffset, table.length);
  if (!plain && channels === 1) values.set(table);
  else {
    for (let index = 0; index < table.length; index++) {
      const value = table[index];
      if (plain && !Number.isFinite(value)) checkParam({ type: 'f32' }, value, `${name}[${index}]`);
      values[(index % channels) * ENTRIES + Math.floor(index / channels)] = plain
        ? saturate(value, depth)
        : value;
    }
  }
  return { depth, channels, values };
}

function wordsOf({ buffer, byteOffset, byteLength }: PixelArray): Uint32Array<ArrayBuffer> {
  return new Uint32Array(buffer, byteOffset, byteLength / 4);
}

function lookUp(image: GpuImage, table: GpuImage | Planes): GpuImage {
  const { depth } = table;
  const src = { image };
  const code: Omit<MapStep, 'kind' | 'name'> =
    table instanceof GpuImage
      ? { wgsl: fromImage, inputs: { src, table: { image: table, region: 'all' } } }
      : {
          wgsl: depth === 'f64' ? fromDoubles : fromEntries,
          inputs: { src },
          constants: { PLANES: table.channels },
          data: { entries: wordsOf(table.values) },
        };
  return mapColor(image, { name: 'lut', ...code }, { depth });
}

/** Doubles have a pixel layout of their own, so they are looked up a channel at a time. The steps fuse. */
function lookUpDoubles(image: GpuImage, table: GpuImage | Planes): GpuImage {
  const tables =
    table instanceof GpuImage
      ? split(table)
      : Array.from({ length: table.channels }, (_, channel) => ({
          ...table,
          channels: 1,
          values: table.values.slice(channel * ENTRIES, (channel + 1) * ENTRIES),
        }));
  const planes = split(image).map((plane, channel) => lookUp(plane, tables[channel] ?? tables[0]));
  if (image.alpha) planes[3] = split(convertTo(image, { depth: 'f64' }))[3];
  return merge(planes, { alpha: image.alpha });
}

export const lut: Op<Lut> = defineOp({
  name: 'lut',
  help: 'Replaces each value by its entry in a table. An i8 value is looked up by its bits, so -1 is entry 255.',
  depths: ['u8', 'i8'],
  volumes: true,
  args: {
    image: { type: 'image' },
    table: {
      type: 'custom',
      parse: parseTable,
      help: 'An array of 256 entries (or 256 for each channel, interleaved), or a 256 × 1 image. The result takes the table’s depth, unless it is a plain array.',
    },
  },
  example: (image) => [image, Uint8Array.from({ length: ENTRIES }, (_, value) => 255 - value)],
  build: ({ image, table }) => (table.depth === 'f64' ? lookUpDoubles : lookUp)(image, table),
});
