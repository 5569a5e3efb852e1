import { checkOptions } from '../../core/check.ts';
import { naming } from '../../core/errors.ts';
import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import { endingInOne, type PerspectiveMatrix } from '../geometry/perspective-matrix.ts';
import { matrixThrough } from '../geometry/point-transforms.ts';
import { centroidOf, refineHomography, type Pair } from './least-squares.ts';
import { checkPairs, ransac, RANSAC_PARAMS, type Estimate, type Model } from './ransac.ts';

/** Points count as a line if their spread across it is less than this share of their spread along it. */
const THINNEST = 0.005;
/** Three points of a sample count as a line if the sine of the angle between them is less than this. */
const LEAST_SINE = 1e-5;

/** 1 or −1 for the way that three points turn, or 0 if they lie on a line. */
function turnOf(a: Point, b: Point, c: Point): number {
  const [ux, uy, vx, vy] = [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y];
  const cross = ux * vy - uy * vx;
  return cross ** 2 > LEAST_SINE ** 2 * (ux * ux + uy * uy) * (vx * vx + vy * vy) ? Math.sign(cross) : 0;
}

/** A view of a plane keeps the turn of every three points, or mirrors them all. */
function isView(sample: readonly Pair[]): boolean {
  let kept = 0;
  for (let first = 0; first < 4; first++) {
    const [a, b, c] = [sample[first], sample[(first + 1) % 4], sample[(first + 2) % 4]];
    kept += turnOf(a.from, b.from, c.from) * turnOf(a.to, b.to, c.to);
  }
  return Math.abs(kept) === 4;
}

function isLine(points: readonly Point[]): boolean {
  const centre = centroidOf(points);
  let [xx, xy, yy] = [0, 0, 0];
  for (const { x, y } of points) {
    xx += (x - centre.x) ** 2;
    xy += (x - centre.x) * (y - centre.y);
    yy += (y - centre.y) ** 2;
  }
  return xx * yy - xy * xy <= (THINNEST * (xx + yy)) ** 2;
}

const HOMOGRAPHY: Model = {
  sampleSize: 4,
  through(sample) {
    if (!isView(sample)) return undefined;
    return matrixThrough(
      sample.map(({ from }) => from),
      sample.map(({ to }) => to),
    );
  },
  refine: (start, pairs) => refineHomography(start, pairs, 1),
};

/**
 * The matrix for `warpPerspective` that takes most of `from` to `to`, by RANSAC. It is undefined for fewer than four
 * points, and for points on a line.
 */
export function findHomography(
  from: readonly Point[],
  to: readonly Point[],
  options?: Options<typeof RANSAC_PARAMS>,
): Estimate<PerspectiveMatrix> | undefined {
  return naming('findHomography', () => {
    const found = ransac(HOMOGRAPHY, checkPairs(from, to), checkOptions(RANSAC_PARAMS, options));
    if (!found) return undefined;
    const { matrix, inliers } = found;
    if ([from, to].some((points) => isLine(points.filter((_, index) => inliers[index])))) return undefined;
    return { matrix: endingInOne(matrix), inliers };
  });
}
