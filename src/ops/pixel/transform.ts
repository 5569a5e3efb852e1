import wgsl from '../../../shaders/pixel/transform.wgsl';
import { defineOp, type Op } from '../../core/define-op.ts';
import { mustBe } from '../../core/errors.ts';
import { ALL_CHANNELS, type Channels, type Depth } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import type { Options } from '../../core/params.ts';
import { recipe } from '../../core/recipe.ts';
import { f32 } from '../../core/step.ts';

const params = {
  matrix: {
    type: 'numbers',
    help: 'The matrix has a row for each output channel. A row holds a weight for each input channel, and then an optional offset.',
  },
  rows: {
    type: 'enum',
    values: ALL_CHANNELS,
    optional: true,
    help: 'The number of rows in the matrix. Give it when the matrix’s length fits more than one shape.',
  },
} as const;

type Transform = <D extends Exclude<Depth, 'f64'>>(
  image: GpuImage<D>,
  options: Options<typeof params>,
) => GpuImage<D>;

/** The row counts that fit a flat matrix. One that keeps the channel count wins. */
function rowsThatFit(length: number, inputs: number, given?: Channels): Channels[] {
  const fitting = (given ? [given] : ALL_CHANNELS).filter((rows) =>
    [inputs, inputs + 1].includes(length / rows),
  );
  return fitting.includes(inputs as Channels) ? [inputs as Channels] : fitting;
}

export const transform: Op<Transform> = defineOp({
  name: 'transform',
  help: "Multiplies each pixel's channels by a matrix.",
  volumes: true,
  params,
  example: (image) => [
    image,
    {
      matrix: Array.from(
        { length: (image.alpha ? 3 : image.channels) ** 2 },
        (_, index) => 0.6 / (index + 1),
      ),
    },
  ],
  build({ image, matrix, rows: given }) {
    // A picture's alpha takes part only in a 4 × 4 or 4 × 5 matrix.
    const colorOnly = image.alpha && matrix.length < 16;
    const INPUTS = colorOnly ? 3 : image.channels;
    const [rows, other] = rowsThatFit(matrix.length, INPUTS, given);
    if (!rows)
      throw mustBe('matrix', `${given ?? '1 to 4'} rows of ${INPUTS} or ${INPUTS + 1} numbers`, matrix);
    if (other) throw mustBe('rows', `${rows} or ${other} for this matrix`, given);

    const width = matrix.length / rows;
    const columns = Array<number>(20).fill(0);
    matrix.forEach((value, index) => {
      const column = index % width;
      columns[(column < INPUTS ? column : 4) * 4 + Math.floor(index / width)] = value;
    });
    const alphaFrom = colorOnly && rows === 3 ? 'src' : undefined;
    const step = { name: 'transform', inputs: { src: { image } }, wgsl, alphaFrom, constants: { INPUTS } };
    return recipe(
      image,
      { ...step, kind: 'map', uniforms: { columns: f32(...columns) } },
      { channels: alphaFrom ? 4 : rows, alpha: image.alpha && rows === INPUTS },
    );
  },
});
