import { checkParam } from '../../core/check.ts';
import { mustBe, naming, WgcvError } from '../../core/errors.ts';
import type { Point } from '../../core/rect.ts';
import type { AffineMatrix } from './affine-matrix.ts';
import {
  adjugate,
  endingInOne,
  invertPerspective,
  product,
  type PerspectiveMatrix,
} from './perspective-matrix.ts';

/** Within the rounding error of their coordinates. */
function inLine(a: Point, b: Point, c: Point): boolean {
  const [ux, uy, vx, vy] = [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y];
  const rounding =
    16 * Number.EPSILON * Math.hypot(a.x, a.y, b.x, b.y, c.x, c.y) * Math.hypot(ux, uy, vx, vy);
  return Math.abs(ux * vy - uy * vx) <= rounding;
}

export function checkPoints(given: readonly Point[], count: number, name: string): Point[] {
  if (!Array.isArray(given) || given.length !== count)
    throw mustBe(name, `${count} points, each { x, y }`, given);
  const points = Array.from(
    given,
    (point, index) => checkParam({ type: 'point' }, point, `${name}[${index}]`) as Point,
  );
  for (let first = 0; first < count; first++) {
    const three = [0, 1, 2].map((step) => points[(first + step) % count]);
    if (!inLine(three[0], three[1], three[2])) continue;
    const listed = three.map(({ x, y }) => `(${x}, ${y})`).join(', ');
    throw new WgcvError('argument', `${name} must have no three points on one line, got ${listed}`);
  }
  return points;
}

/** Takes the three axes to the first three points and, if there is a fourth, (1, 1, 1) to that. */
function basisOf([a, b, c, fourth]: Point[]): PerspectiveMatrix {
  const columns: PerspectiveMatrix = [a.x, b.x, c.x, a.y, b.y, c.y, 1, 1, 1];
  if (!fourth) return columns;
  const back = adjugate(columns);
  const weights = [0, 3, 6].map((row) => back[row] * fourth.x + back[row + 1] * fourth.y + back[row + 2]);
  return columns.map((value, index) => value * weights[index % 3]) as PerspectiveMatrix;
}

/** The mapping of three or four points to as many others. No three may lie on a line. */
export function matrixThrough(from: Point[], to: Point[]): PerspectiveMatrix {
  return product(basisOf(to), invertPerspective(basisOf(from)));
}

function matrixBetween(from: readonly Point[], to: readonly Point[], count: number): PerspectiveMatrix {
  return matrixThrough(checkPoints(from, count, 'from'), checkPoints(to, count, 'to'));
}

/** The matrix for `warpAffine` that takes three points to three others. */
export function getAffineTransform(from: readonly Point[], to: readonly Point[]): AffineMatrix {
  return naming('getAffineTransform', () => matrixBetween(from, to, 3).slice(0, 6) as AffineMatrix);
}

/** The matrix for `warpPerspective` that takes four points to four others. It ends in 1 unless (0, 0) goes to infinity. */
export function getPerspectiveTransform(from: readonly Point[], to: readonly Point[]): PerspectiveMatrix {
  return endingInOne(naming('getPerspectiveTransform', () => matrixBetween(from, to, 4)));
}
