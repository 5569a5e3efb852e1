import columns from '../../../shaders/matching/descriptor-columns.wgsl';
import search from '../../../shaders/matching/nearest-two.wgsl';
import { defineOp, type Op, type OptionsArg } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import type { GpuImage } from '../../core/image.ts';
import { recipe, view } from '../../core/recipe.ts';
import { read } from '../../run/read.ts';

/** Enough for the rows of any image. The distance lies above these. */
const INDEX_BITS = 20;
const INDEX_MASK = 2 ** INDEX_BITS - 1;
const LONGEST_DESCRIPTOR = 128;

export interface Match {
  /** A row of the first descriptors. */
  readonly query: number;
  /** The nearest row of the second. */
  readonly train: number;
  /** How many bits differ. */
  readonly distance: number;
}

const descriptors = {
  type: 'image',
  optional: true,
  depths: ['u8'],
  channels: [1],
  help: 'An image with one descriptor in each row. If it is undefined, there are no matches.',
} as const;

const params = {
  ratio: {
    type: 'f32',
    above: 0,
    max: 1,
    optional: true,
    help: 'Keeps a match only if its distance is below this fraction of the second best. Lower is stricter, and 0.75 is usual.',
  },
  crossCheck: {
    type: 'bool',
    default: false,
    help: 'Keeps a match only if each of its two descriptors is the other’s nearest.',
  },
} as const;

/** Each descriptor as a column, so that 16 bytes are one load wherever the image was cropped. */
function columnsOf(image: GpuImage): GpuImage {
  const inputs = { src: { image, region: 'all', border: 'constant' } } as const;
  const shape = {
    width: image.height,
    height: Math.ceil(image.width / 16),
    channels: 4,
    depth: 'i32',
  } as const;
  return recipe(image, { kind: 'map', name: 'descriptorColumns', inputs, wgsl: columns, cost: 16 }, shape);
}

function nearestTwo(query: GpuImage, train: GpuImage): GpuImage<'i32', 2> {
  return recipe(
    query,
    {
      kind: 'kernels',
      tiling: 'anywhere',
      name: 'matchDescriptors',
      inputs: { query: { image: query, region: 'all' }, train: { image: train, region: 'all' } },
      kernels: [
        {
          wgsl: search,
          run: 1,
          workgroup: [8, 16],
          constants: { INDEX_BITS, PARTS: query.height },
          cost: train.width * train.height,
        },
      ],
    },
    { height: 1, channels: 2 },
  ) as GpuImage<'i32', 2>;
}

async function matchesOf(
  a: GpuImage,
  b: GpuImage,
  ratio: number | undefined,
  crossCheck: boolean,
): Promise<Match[]> {
  const [queries, trains] = [columnsOf(a), columnsOf(b)];
  const [forth, back] = await read([
    nearestTwo(queries, trains),
    ...(crossCheck ? [nearestTwo(trains, queries)] : []),
  ]);
  const matches: Match[] = [];
  for (let query = 0; query < a.height; query++) {
    const train = forth[2 * query] & INDEX_MASK;
    const distance = forth[2 * query] >> INDEX_BITS;
    const nextBest = b.height > 1 ? forth[2 * query + 1] >> INDEX_BITS : Infinity;
    const isClear = ratio === undefined || distance < ratio * nextBest;
    const isMutual = !crossCheck || (back[2 * train] & INDEX_MASK) === query;
    if (isClear && isMutual) matches.push({ query, train, distance });
  }
  return matches;
}

type Descriptors = GpuImage<'u8', 1> | undefined;

export const matchDescriptors: Op<
  (a: Descriptors, b: Descriptors, ...options: OptionsArg<typeof params>) => Promise<Match[]>
> = defineOp({
  name: 'matchDescriptors',
  help: 'Matches each descriptor in a, such as those from orb, with the one in b that differs in the fewest bits.',
  args: { a: descriptors, b: descriptors },
  depths: descriptors.depths,
  channels: descriptors.channels,
  params,
  example(image) {
    const rows = view(image, { width: Math.min(image.width, 32), height: Math.min(image.height, 5000) });
    return [rows, rows, { ratio: 0.75 }];
  },
  resolves: true,
  build({ a, b, ratio, crossCheck }): Match[] | Promise<Match[]> {
    if (!a || !b) return [];
    if (a.width > LONGEST_DESCRIPTOR)
      throw mustBe('a', `descriptors, in rows of at most ${LONGEST_DESCRIPTOR} bytes`, a, 'limit');
    if (b.width !== a.width) throw mustBe('b', `as wide as a, which has rows of ${a.width} bytes`, b);
    return matchesOf(a, b, ratio, crossCheck);
  },
});
