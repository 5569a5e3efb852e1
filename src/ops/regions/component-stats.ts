import gather from '../../../shaders/regions/stats-gather.wgsl';
import store from '../../../shaders/regions/stats-store.wgsl';
import type { GpuImage } from '../../core/image.ts';
import { recipe } from '../../core/recipe.ts';
import type { Point, Rect } from '../../core/rect.ts';
import { u32 } from '../../core/step.ts';
import { read } from '../../run/read.ts';

/** One connected set of pixels. */
export interface Component {
  readonly label: number;
  readonly box: Rect;
  /** The number of its pixels. */
  readonly area: number;
  readonly centroid: Point;
}

/** The area; the least x and y, inverted; the greatest x and y; and the sums of x and of y, in two words each. */
const RECORD_WORDS = 9;
const ROW_WORDS = 1024;
/** Only the GPU knows how many components there are. The first page holds most masks', and tells. */
const FIRST_PAGE_LABELS = 4096;
const LARGEST_PAGE_BYTES = 2 ** 25;

/** The greatest label of all, and then the records of `count` labels from `first`. */
function pageOf(labels: GpuImage, first: number, count: number): GpuImage<'i32', 1> {
  const height = Math.ceil((1 + count * RECORD_WORDS) / ROW_WORDS);
  return recipe(
    labels,
    {
      kind: 'kernels',
      tiling: 'anywhere',
      reduces: true,
      name: 'componentStats',
      inputs: { src: { image: labels } },
      scratch: { table: { bytes: () => 4 * ROW_WORDS * height, zeroed: 'once' } },
      kernels: [
        {
          wgsl: gather,
          rows: 8,
          cost: 8,
          constants: { RECORD_WORDS },
          uniforms: { first_label: u32(first), page_labels: u32(count) },
          scratch: { table: 'atomic<u32>' },
        },
        { wgsl: store, scratch: { table: 'i32' } },
      ],
    },
    { width: ROW_WORDS, height },
  ) as GpuImage<'i32', 1>;
}

function componentAt(table: Uint32Array, record: number, label: number): Component {
  const area = table[record];
  const x = ~table[record + 1];
  const y = ~table[record + 2];
  const mean = (word: number): number => (table[word] + table[word + 1] * 2 ** 32) / area;
  return {
    label,
    box: { x, y, width: table[record + 3] - x + 1, height: table[record + 4] - y + 1 },
    area,
    centroid: { x: mean(record + 5), y: mean(record + 7) },
  };
}

/** Measures the components of an image whose labels run from 1 without a gap. */
export async function componentStats(labels: GpuImage<'i32', 1>): Promise<Component[]> {
  const pageBytes = Math.min(LARGEST_PAGE_BYTES, labels.context.info.limits.maxStorageBufferBindingSize);
  const largestPage = Math.floor((pageBytes / 4 - ROW_WORDS) / RECORD_WORDS);
  const components: Component[] = [];
  for (let left = FIRST_PAGE_LABELS; left > 0;) {
    const first = components.length + 1;
    const count = Math.min(left, largestPage);
    const table = new Uint32Array((await read(pageOf(labels, first, count))).buffer);
    const [total] = table;
    for (let index = 0; index < count && first + index <= total; index++)
      components.push(componentAt(table, 1 + index * RECORD_WORDS, first + index));
    left = total - components.length;
  }
  return components;
}
