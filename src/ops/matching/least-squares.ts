import type { Point } from '../../core/rect.ts';
import {
  invertPerspective,
  product,
  project,
  scaled,
  type PerspectiveMatrix,
} from '../geometry/perspective-matrix.ts';

/** A symmetric 2 × 2 matrix. */
export type Weight = readonly [xx: number, xy: number, yy: number];

/** A point, and where it was seen to go. */
export interface Pair {
  readonly from: Point;
  readonly to: Point;
  /** The inverse of the covariance of `to`, by which a point on an edge counts only across it. 1 by default. */
  readonly weight?: Weight;
}

const UNIT_WEIGHT: Weight = [1, 0, 1];
const UNKNOWNS = 8;

/** The weighted square of the distance by which the matrix misses. */
export function squaredError(
  m: PerspectiveMatrix,
  { from: { x, y }, to, weight = UNIT_WEIGHT }: Pair,
): number {
  const w = m[6] * x + m[7] * y + m[8];
  const dx = (m[0] * x + m[1] * y + m[2]) / w - to.x;
  const dy = (m[3] * x + m[4] * y + m[5]) / w - to.y;
  return weight[0] * dx * dx + 2 * weight[1] * dx * dy + weight[2] * dy * dy;
}

export function centroidOf(points: readonly Point[]): Point {
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length;
  return { x, y: points.reduce((sum, point) => sum + point.y, 0) / points.length };
}

/** Moves points to about the origin and a size of 1, where the equations are well conditioned. */
function centring(points: readonly Point[]): PerspectiveMatrix {
  const { x, y } = centroidOf(points);
  const scale =
    points.length / points.reduce((sum, point) => sum + Math.abs(point.x - x) + Math.abs(point.y - y), 0);
  return [scale, 0, -scale * x, 0, scale, -scale * y, 0, 0, 1];
}

/**
 * Clears a column of a positive definite system from all other rows. On sums of products, this takes from the other
 * variables what that one explains.
 */
export function eliminate(rows: readonly Float64Array[], column: number): void {
  const pivot = rows[column];
  for (const row of rows) {
    if (row === pivot) continue;
    const factor = row[column] / pivot[column];
    for (let index = 0; index < row.length; index++) row[index] -= factor * pivot[index];
  }
}

/** One step of Gauss and Newton, for a matrix that ends in 1. */
function improved(
  m: PerspectiveMatrix,
  pairs: readonly Pair[],
  shares: readonly number[],
): PerspectiveMatrix {
  const rows = Array.from({ length: UNKNOWNS }, () => new Float64Array(UNKNOWNS + 1));
  // How x and y change with each unknown, and then by how much they miss.
  const [byX, byY] = [new Float64Array(UNKNOWNS + 1), new Float64Array(UNKNOWNS + 1)];
  pairs.forEach(({ from, to, weight = UNIT_WEIGHT }, index) => {
    const w = m[6] * from.x + m[7] * from.y + 1;
    const { x, y } = project(m, from);
    byX[0] = byY[3] = from.x / w;
    byX[1] = byY[4] = from.y / w;
    byX[2] = byY[5] = 1 / w;
    for (let axis = 0; axis < 2; axis++) {
      byX[6 + axis] = -x * byX[axis];
      byY[6 + axis] = -y * byX[axis];
    }
    byX[UNKNOWNS] = to.x - x;
    byY[UNKNOWNS] = to.y - y;
    for (let i = 0; i < UNKNOWNS; i++) {
      const alongX = shares[index] * (weight[0] * byX[i] + weight[1] * byY[i]);
      const alongY = shares[index] * (weight[1] * byX[i] + weight[2] * byY[i]);
      const row = rows[i];
      for (let j = i; j <= UNKNOWNS; j++) row[j] += alongX * byX[j] + alongY * byY[j];
    }
  });
  for (let i = 0; i < UNKNOWNS; i++) for (let j = 0; j < i; j++) rows[i][j] = rows[j][i];
  for (let column = 0; column < UNKNOWNS; column++) eliminate(rows, column);
  return m.map((value, i) =>
    i < UNKNOWNS ? value + rows[i][UNKNOWNS] / rows[i][i] : 1,
  ) as PerspectiveMatrix;
}

/**
 * Moves a homography towards the least sum of squared errors, by some steps. In each, a pair counts by the `share`
 * that its squared error gives. The result is not finite if the pairs do not determine one.
 */
export function refineHomography(
  start: PerspectiveMatrix,
  pairs: readonly Pair[],
  steps: number,
  share: (squaredError: number) => number = () => 1,
): PerspectiveMatrix {
  const [before, after] = [centring(pairs.map(({ from }) => from)), centring(pairs.map(({ to }) => to))];
  const centred = pairs.map(({ from, to, weight }) => ({
    from: project(before, from),
    to: project(after, to),
    weight,
  }));
  let matrix = product(after, product(start, invertPerspective(before)));
  matrix = scaled(matrix, 1 / matrix[8]);
  for (let step = 0; step < steps; step++) {
    const shares = centred.map((pair) => share(squaredError(matrix, pair) / after[0] ** 2));
    matrix = improved(matrix, centred, shares);
  }
  return product(invertPerspective(after), product(matrix, before));
}
