import { checkParam } from '../../core/check.ts';
import { mustBe } from '../../core/errors.ts';
import type { Point } from '../../core/rect.ts';
import type { DomMatrixLike } from './affine-matrix.ts';

/** Three rows of three. Times (x, y, 1) it gives (x' w, y' w, w). */
export type PerspectiveMatrix = [number, number, number, number, number, number, number, number, number];

/** The inverse times the determinant. */
export function adjugate([a, b, c, d, e, f, g, h, i]: PerspectiveMatrix): PerspectiveMatrix {
  return [
    e * i - f * h,
    c * h - b * i,
    b * f - c * e,
    f * g - d * i,
    a * i - c * g,
    c * d - a * f,
    d * h - e * g,
    b * g - a * h,
    a * e - b * d,
  ];
}

export function scaled(matrix: PerspectiveMatrix, factor: number): PerspectiveMatrix {
  return matrix.map((value) => value * factor) as PerspectiveMatrix;
}

/** The same mapping with a last row near 1, so that nothing overflows. A power of two changes no rounding. */
export function normalized(matrix: PerspectiveMatrix): PerspectiveMatrix {
  const largest = Math.max(Math.abs(matrix[6]), Math.abs(matrix[7]), Math.abs(matrix[8]));
  return scaled(matrix, 2 ** -Math.round(Math.log2(largest)));
}

/** The same mapping with 1 as its last number, unless (0, 0) goes to infinity. */
export function endingInOne(given: PerspectiveMatrix): PerspectiveMatrix {
  const matrix = normalized(given);
  return Math.abs(matrix[8]) < 1e-12
    ? matrix
    : (scaled(matrix, 1 / matrix[8]).with(8, 1) as PerspectiveMatrix);
}

/** The mapping that does `right` and then `left`. */
export function product(left: PerspectiveMatrix, right: PerspectiveMatrix): PerspectiveMatrix {
  return left.map((_, index) => {
    const column = index % 3;
    const row = index - column;
    return left[row] * right[column] + left[row + 1] * right[3 + column] + left[row + 2] * right[6 + column];
  }) as PerspectiveMatrix;
}

export function project(m: PerspectiveMatrix, { x, y }: Point): Point {
  const w = m[6] * x + m[7] * y + m[8];
  return { x: (m[0] * x + m[1] * y + m[2]) / w, y: (m[3] * x + m[4] * y + m[5]) / w };
}

function determinant([a, b, c, d, e, f, g, h, i]: PerspectiveMatrix, sign = -1): number {
  return a * (e * i + sign * f * h) + sign * b * (d * i + sign * f * g) + c * (d * h + sign * e * g);
}

export function invertPerspective(matrix: PerspectiveMatrix): PerspectiveMatrix {
  return scaled(adjugate(matrix), 1 / determinant(matrix));
}

/** Checks nine numbers or a `DOMMatrix`, and refuses a matrix that has no inverse. */
export function parsePerspective(given: ArrayLike<number> | DomMatrixLike, name: string): PerspectiveMatrix {
  const list =
    typeof given === 'object' && given && 'm11' in given
      ? [given.m11, given.m21, given.m41, given.m12, given.m22, given.m42, given.m14, given.m24, given.m44]
      : given;
  const matrix = normalized(checkParam({ type: 'numbers', length: 9 }, list, name) as PerspectiveMatrix);
  // A determinant within its own rounding error is zero.
  const rounding = 4 * Number.EPSILON * determinant(matrix.map(Math.abs) as PerspectiveMatrix, 1);
  if (!(Math.abs(determinant(matrix)) > rounding))
    throw mustBe(name, 'invertible (this one is singular)', list);
  return matrix;
}
