import centre from '../../../shaders/statistics/centre.wgsl';
import wgsl from '../../../shaders/statistics/moments.wgsl';
import { mask } from '../../core/common-params.ts';
import { defineOp, type Op } from '../../core/define-op.ts';
import type { Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { i32 } from '../../core/step.ts';
import { summed, totals, type Summation } from './totals.ts';

/** The powers of x and y, in the shader's order. */
const ORDERS = ['00', '10', '01', '20', '11', '02', '30', '21', '12', '03'] as const;
type Order = (typeof ORDERS)[number];

/** Spatial (`m10`), central (`mu20`) and normalised central (`nu20`) moments. */
export type Moments = Record<`m${Order}` | `${'mu' | 'nu'}${Exclude<Order, '00' | '10' | '01'>}`, number>;

const params = {
  binary: {
    type: 'bool',
    default: false,
    help: 'Counts every nonzero pixel as 1, instead of weighting it by its value.',
  },
  mask,
} as const;

/** The moment of x^p y^q once x and y have grown by `dx` and `dy`, by the binomial theorem. */
function shifted(sums: number[], [p, q]: number[], dx: number, dy: number): number {
  const factor = (power: number, kept: number, by: number): number =>
    kept > power ? 0 : (kept % power ? power : 1) * by ** (power - kept);
  return ORDERS.reduce((total, [i, j], n) => total + factor(p, +i, dx) * factor(q, +j, dy) * sums[n], 0);
}

export const moments: Op<(image: GpuImage<Depth, 1>, options?: Options<typeof params>) => Promise<Moments>> =
  defineOp({
    name: 'moments',
    help: 'Finds the image’s moments up to the third order, from which you can work out a shape’s area, centre and orientation.',
    channels: [1],
    volumes: true,
    params,
    resolves: true,
    async build({ image, binary, ...options }) {
      const name = 'moments';
      const summation: Summation = {
        name,
        wgsl,
        type: 'float',
        constants: { BINARY: binary },
        uniforms: { height: i32(image.height) },
        ...options,
      };
      // Sums about a pixel near the centre of mass keep the central moments from cancelling in f32.
      const rough = summed(image, { ...summation, lanes: 3 });
      const guide = recipe(
        rough,
        { kind: 'map', name, wgsl: centre, inputs: { sums: { image: rough, region: 'all' } } },
        { width: 1 },
      );
      const [table, [x, y]] = await totals(image, { ...summation, guide, terms: 3, lanes: 4 });
      const sums = table.flat().map(({ value }) => value);
      const [mass] = sums;
      // With no mass, OpenCV takes the origin as the centre.
      const [dx, dy] = mass ? [-sums[1] / mass, -sums[2] / mass] : [x, y];
      const result: Record<string, number> = {};
      for (const order of ORDERS) {
        const powers = Array.from(order, Number);
        const degree = powers[0] + powers[1];
        result[`m${order}`] = shifted(sums, powers, x, y);
        if (degree < 2) continue;
        const central = (result[`mu${order}`] = shifted(sums, powers, dx, dy));
        result[`nu${order}`] = mass && central / Math.abs(mass) ** (1 + degree / 2);
      }
      return result;
    },
  });
