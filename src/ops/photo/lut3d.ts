import fromPlanes from '../../../shaders/photo/lut3d-planes.wgsl';
import fromVectors from '../../../shaders/photo/lut3d-vectors.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { COLOR_SPACES } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { mapColor } from '../../core/recipe.ts';
import { f32, i32, type Code, type Uniform } from '../../core/step.ts';
import { convertColor } from '../color/convert-color.ts';
import { checkCubeSize, checkDomain, type Cube } from './cube.ts';

/** As many vec4f as WebGPU's default binding of 128 MiB holds. */
const MAX_VECTORS = 2 ** 23;

type Storage = Pick<Code, 'wgsl' | 'data'>;

const stored = /* @__PURE__ */ new WeakMap<object, { copies: ArrayLike<number>[]; storage: Storage }>();
const swapRedBlue: Cube = {
  size: 2,
  data: [0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1],
};

/** Checks a table, and gives the offset and scale that take a colour to a place among its entries. */
function placement(table: Cube, dimensions: number, name: string): Uniform {
  if (typeof table !== 'object' || !table?.data)
    throw mustBe(name, 'from parseCube, or { size, data }', table);
  const length = 3 * checkCubeSize(table.size, dimensions, `${name}.size`) ** dimensions;
  if (typeof table.data !== 'object' || table.data.length !== length) {
    throw mustBe(`${name}.data`, `${length} numbers`, table.data);
  }
  const [low, extent] = checkDomain(table, `${name}.`);
  const last = table.size - 1;
  return f32(...low, 0, ...extent.map((value) => last / value), last);
}

/** The shaper's entries, then the table's: one load each if they fit a binding, else in three planes. */
function pack(tables: ArrayLike<number>[]): Storage {
  const count = tables.reduce((sum, { length }) => sum + length / 3, 0);
  const planar = count > MAX_VECTORS;
  const [entryStride, channelStride] = planar ? [1, count] : [4, 1];
  const packed = new Float32Array(count * (planar ? 3 : 4));
  let entry = 0;
  for (const table of tables) {
    for (let index = 0; index < table.length; entry++) {
      for (let channel = 0; channel < 3; channel++, index++) {
        const value = table[index];
        if (typeof value !== 'number' || !Number.isFinite(Math.fround(value))) {
          throw mustBe(`the cube's data[${index}]`, 'a finite number', value);
        }
        packed[entry * entryStride + channel * channelStride] = value;
      }
    }
  }
  if (!planar) return { wgsl: fromVectors, data: { entries: { vectors: packed } } };
  const [reds, greens, blues] = [0, 1, 2].map((plane) => packed.subarray(plane * count, (plane + 1) * count));
  return { wgsl: fromPlanes, data: { reds, greens, blues } };
}

function isSame(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** Packs and uploads again only if the caller has changed the tables since their last use. */
function storageOf(tables: ArrayLike<number>[]): Storage {
  const known = stored.get(tables.at(-1)!);
  const isCurrent =
    known?.copies.length === tables.length &&
    tables.every((table, index) => isSame(table, known.copies[index]));
  if (isCurrent) return known.storage;
  const storage = pack(tables);
  const copies = tables.map((table) =>
    table instanceof Float32Array ? table.slice() : Float64Array.from(table),
  );
  stored.set(tables.at(-1)!, { copies, storage });
  return storage;
}

function codeFor(cube: Cube, name: string): Code {
  const { dimensions = 3, shaper, data } = cube ?? {};
  if (dimensions !== 3 && (dimensions !== 1 || shaper)) {
    throw mustBe(`${name}.dimensions`, '3 or, with no shaper, 1', dimensions);
  }
  const table = placement(cube, dimensions, name);
  const curve = shaper ? placement(shaper, 1, `${name}.shaper`) : table;
  return {
    ...storageOf(shaper ? [shaper.data, data] : [data]),
    constants: { CURVE: dimensions === 1 || !!shaper, LATTICE: dimensions === 3 },
    uniforms: { curve, lattice: table, strides: i32(1, cube.size, cube.size ** 2, shaper?.size ?? 0) },
  };
}

const params = {
  amount: {
    type: 'f32',
    default: 1,
    min: 0,
    max: 1,
    help: 'How much of the table’s effect to apply, from 0 (none) to 1 (all).',
  },
  colorSpace: {
    type: 'enum',
    values: COLOR_SPACES,
    default: 'srgb',
    help: 'The colour space that the table was made for.',
  },
} as const;

type Lut3d = <D extends 'u8' | 'u16' | 'f32', C extends 3 | 4>(
  image: GpuImage<D, C>,
  cube: Cube,
  ...options: OptionsArg<typeof params>
) => GpuImage<D, C>;

export const lut3d: Op<Lut3d> = defineOp({
  name: 'lut3d',
  help: 'Grades colour through a lookup table, such as one from a .cube file.',
  depths: ['u8', 'u16', 'f32'],
  channels: [3, 4],
  volumes: true,
  args: {
    image: { type: 'image' },
    cube: { type: 'custom', parse: codeFor, help: 'The lookup table, as parseCube returns it.' },
  },
  params,
  example: (image) => [image, swapRedBlue, { amount: 0.8 }],
  build({ image, cube, amount, colorSpace }) {
    // In floats, so that the way there and back rounds nothing.
    const src = convertColor(image, colorSpace, 'f32');
    const uniforms = { ...cube.uniforms, amount: f32(amount) };
    const graded = mapColor(src, {
      ...cube,
      name: 'lut3d',
      inputs: { src: { image: src } },
      uniforms,
      cost: 8,
    });
    return convertColor(graded, image.colorSpace, image.depth);
  },
});
