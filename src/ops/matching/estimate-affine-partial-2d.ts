import { checkOptions } from '../../core/check.ts';
import { naming } from '../../core/errors.ts';
import type { Options } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import type { AffineMatrix } from '../geometry/affine-matrix.ts';
import type { PerspectiveMatrix } from '../geometry/perspective-matrix.ts';
import { centroidOf, type Pair } from './least-squares.ts';
import { checkPairs, ransac, RANSAC_PARAMS, type Estimate, type Model } from './ransac.ts';

/** The turn, scale and shift with the least squared error, unless all the points of one side are the same. */
function similarityOf(pairs: readonly Pair[]): PerspectiveMatrix | undefined {
  const [start, end] = [centroidOf(pairs.map(({ from }) => from)), centroidOf(pairs.map(({ to }) => to))];
  let [along, across, spread] = [0, 0, 0];
  for (const { from, to } of pairs) {
    const [x, y, u, v] = [from.x - start.x, from.y - start.y, to.x - end.x, to.y - end.y];
    along += x * u + y * v;
    across += x * v - y * u;
    spread += x * x + y * y;
  }
  if (along === 0 && across === 0) return undefined;
  const [cos, sin] = [along / spread, across / spread];
  return [
    cos,
    -sin,
    end.x - cos * start.x + sin * start.y,
    sin,
    cos,
    end.y - sin * start.x - cos * start.y,
    0,
    0,
    1,
  ];
}

const SIMILARITY: Model = {
  sampleSize: 2,
  through: similarityOf,
  refine: (start, pairs) => similarityOf(pairs) ?? start,
};

/**
 * The matrix for `warpAffine` that turns, scales and shifts most of `from` to `to`, by RANSAC. It is undefined for
 * fewer than two distinct points.
 */
export function estimateAffinePartial2D(
  from: readonly Point[],
  to: readonly Point[],
  options?: Options<typeof RANSAC_PARAMS>,
): Estimate<AffineMatrix> | undefined {
  return naming('estimateAffinePartial2D', () => {
    const params = { ...RANSAC_PARAMS, confidence: { ...RANSAC_PARAMS.confidence, default: 0.99 } };
    const found = ransac(SIMILARITY, checkPairs(from, to), checkOptions(params, options));
    return found && { matrix: found.matrix.slice(0, 6) as AffineMatrix, inliers: found.inliers };
  });
}
