import wgsl from '../../../shaders/matching/cell-sums.wgsl';
import { clamp } from '../../core/format.ts';
import type { GpuImage } from '../../core/image.ts';
import { MAX_SIDE } from '../../core/limits.ts';
import { recipe } from '../../core/recipe.ts';
import { grow, type Point, type Rect } from '../../core/rect.ts';
import { f32, i32 } from '../../core/step.ts';
import { read } from '../../run/read.ts';
import { project, type PerspectiveMatrix } from '../geometry/perspective-matrix.ts';
import { perspectiveSpans } from '../geometry/warp-perspective-spans.ts';
import { eliminate, type Pair } from './least-squares.ts';

// Measures how far a homography is out in each cell of a grid, as Lucas and Kanade do. Each cell has a tone curve of
// its own, a parabola, so exposure, vignetting and flare do not matter.

const CELLS_ALONG = 24;
const LEAST_CELL = 16;
/** A larger cell skips pixels. */
const MOST_SAMPLES_ALONG = 96;

/** The terms of cell-sums.wgsl. The first three are the powers of the fixed image's brightness. */
const POWERS = 3;
const MOVING = 3;
/** Across, and then down. */
const FIXED_SLOPES = 4;
const MOVING_SLOPES = 6;
const TERMS = 8;
const PIXELS_A_CELL = 16;

/** Rounding to 8 bits leaves about this variance after the blur. No cell is believed to be cleaner. */
const LEAST_NOISE = 1e-7;
/** Nor, in pixels, to be surer than this, or a few sharp cells would decide for all. */
const LEAST_ERROR = 0.02;
/** A pixel of a blurred image repeats much of what its neighbours say. */
const PIXELS_A_SAMPLE = 12;
/** Cells of which the tone curve explains less than this share show noise, or different things. */
const LEAST_EXPLAINED = 0.2;
/** A slight pull towards no shift, which gives an answer along a straight edge too. */
const INERTIA = 1e-3;

export interface CellShift extends Required<Pair> {
  /** How well the two cells' slopes agree, from 0 to 1, however they are turned. */
  readonly likeness: number;
}

interface Grid {
  readonly samples: number;
  readonly stride: number;
  readonly side: number;
}

function gridOver({ width, height }: GpuImage): Grid {
  const wanted = Math.max(LEAST_CELL, Math.max(width, height) / CELLS_ALONG);
  const stride = Math.ceil(wanted / MOST_SAMPLES_ALONG);
  const samples = Math.ceil(wanted / stride);
  return { samples, stride, side: samples * stride };
}

/** A 2 × 2 matrix, by rows. */
type Square = readonly [number, number, number, number];

function times([a, b, c, d]: Square, [e, f, g, h]: Square): Square {
  return [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h];
}

/** The inverse, once `extra` is added to the diagonal. */
function inverse([a, b, c, d]: Square, extra: number): Square {
  const determinant = (a + extra) * (d + extra) - b * c;
  return [(d + extra) / determinant, -b / determinant, -c / determinant, (a + extra) / determinant];
}

function cellSums(
  fixed: GpuImage,
  moving: GpuImage,
  matrix: PerspectiveMatrix,
  grid: Grid,
): GpuImage<'f32', 4> {
  const { samples, stride, side } = grid;
  const [a, b, c, d, e, f, g, h, i] = matrix;
  const inFixed = ({ x, y, width, height }: Rect): Rect => ({
    x: Math.floor(x / PIXELS_A_CELL) * side,
    y: y * side,
    width: Math.ceil(width / PIXELS_A_CELL) * side,
    height: height * side,
  });
  const inMoving = (tile: Rect): Rect => {
    const spans = perspectiveSpans(
      [
        [a, b, c],
        [d, e, f],
        [g, h, i],
      ],
      inFixed(tile),
      [
        [0, moving.width],
        [0, moving.height],
      ],
    );
    const [left, right, top, bottom] = spans.flat().map((value) => Math.floor(clamp(value, 0, MAX_SIDE)));
    return grow({ x: left, y: top, width: right - left + 1, height: bottom - top + 1 }, 2, 2);
  };
  return recipe(
    fixed,
    {
      kind: 'kernels',
      tiling: 'anywhere',
      name: 'alignCells',
      inputs: {
        fixed: { image: fixed, region: (tile) => grow(inFixed(tile), 1, 1) },
        moving: { image: moving, region: inMoving },
      },
      kernels: [
        {
          wgsl,
          run: 1,
          workgroup: [64, 1],
          groups: ({ width, height }) => [Math.ceil(width / PIXELS_A_CELL), height],
          uniforms: {
            across: f32(a, d, g),
            down: f32(b, e, h),
            origin: f32(c, f, i),
            samples: i32(samples),
            stride: i32(stride),
          },
          cost: 2 * samples ** 2,
        },
      ],
    },
    {
      width: PIXELS_A_CELL * Math.ceil(fixed.width / side),
      height: Math.ceil(fixed.height / side),
      channels: 4,
    },
  ) as GpuImage<'f32', 4>;
}

/** Fills `rows` with the symmetric matrix whose upper half starts at `start`. */
function unpack(sums: Float32Array, start: number, rows: readonly Float64Array[]): void {
  for (let row = 0; row < TERMS; row++) {
    for (let column = row; column < TERMS; column++)
      rows[row][column] = rows[column][row] = sums[start + row * TERMS + column];
  }
}

/** The sums of products of one image's slopes with another's. */
function slopes(rows: readonly Float64Array[], a: number, b: number): Square {
  return [rows[a][b], rows[a][b + 1], rows[a + 1][b], rows[a + 1][b + 1]];
}

function likenessOf(rows: readonly Float64Array[]): number {
  const size = (a: number, b: number): number => Math.hypot(...slopes(rows, a, b));
  return (
    size(FIXED_SLOPES, MOVING_SLOPES) /
    Math.sqrt(size(FIXED_SLOPES, FIXED_SLOPES) * size(MOVING_SLOPES, MOVING_SLOPES))
  );
}

/**
 * Finds the shift after which what the tone curve leaves unexplained has nothing in common with the fixed image's
 * slopes. Multiplying one image's slopes by the other's keeps their noise, which they do not share, from shortening it.
 */
function shiftOf(
  rows: readonly Float64Array[],
  stride: number,
  from: Point,
  expected: Point,
): CellShift | undefined {
  const count = rows[0][0];
  if (!(count >= 1)) return undefined;
  eliminate(rows, 0);
  const variance = rows[MOVING][MOVING];
  const likeness = likenessOf(rows);
  for (let power = 1; power < POWERS; power++) {
    rows[power][power] += count * LEAST_NOISE ** power;
    eliminate(rows, power);
  }
  const unexplained = Math.max(rows[MOVING][MOVING], 0);
  if (!(unexplained < (1 - LEAST_EXPLAINED) * variance)) return undefined;

  const noise = (unexplained / count + LEAST_NOISE) * Math.max(1, PIXELS_A_SAMPLE / stride ** 2);
  const own = inverse(slopes(rows, FIXED_SLOPES, FIXED_SLOPES), count * LEAST_NOISE);
  const gain = times(times(slopes(rows, MOVING_SLOPES, FIXED_SLOPES), own), [1 / noise, 0, 0, 1 / noise]);
  const covariance = inverse(times(gain, slopes(rows, FIXED_SLOPES, MOVING_SLOPES)), INERTIA);
  const leftOver: Square = [rows[FIXED_SLOPES][MOVING], 0, rows[FIXED_SLOPES + 1][MOVING], 0];
  const [x, , y] = times(times(covariance, gain), leftOver);
  const [xx, xy, , yy] = inverse(covariance, LEAST_ERROR ** 2);
  if (!Number.isFinite(x + y + xx + yy)) return undefined;
  return { from, to: { x: expected.x - x, y: expected.y - y }, weight: [xx, xy, yy], likeness };
}

/** Where the middle of each cell of `fixed` lies in `moving`, given a matrix that is within about a pixel. */
export async function cellShifts(
  fixed: GpuImage,
  moving: GpuImage,
  matrix: PerspectiveMatrix,
): Promise<CellShift[]> {
  const grid = gridOver(fixed);
  const sums = await read(cellSums(fixed, moving, matrix, grid));
  const { side, stride } = grid;
  const middleOf = (start: number, end: number): number => (start + Math.min(start + side, end) - stride) / 2;
  const shifts: CellShift[] = [];
  const rows = Array.from({ length: TERMS }, () => new Float64Array(TERMS));
  let start = 0;
  for (let top = 0; top < fixed.height; top += side) {
    for (let left = 0; left < fixed.width; left += side) {
      unpack(sums, start, rows);
      start += TERMS * TERMS;
      const from = { x: middleOf(left, fixed.width), y: middleOf(top, fixed.height) };
      const shift = shiftOf(rows, stride, from, project(matrix, from));
      if (shift) shifts.push(shift);
    }
  }
  return shifts;
}
