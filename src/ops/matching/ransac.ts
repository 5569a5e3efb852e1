import { checkParam } from '../../core/check.ts';
import { mustBe } from '../../core/errors.ts';
import type { Values } from '../../core/params.ts';
import type { Point } from '../../core/rect.ts';
import type { PerspectiveMatrix } from '../geometry/perspective-matrix.ts';
import { squaredError, type Pair } from './least-squares.ts';
import { seededRandom } from './random.ts';

/** A sample of true pairs is still noisy, and may lead to a lesser optimum, so a few more are always tried. */
const LEAST_ITERATIONS = 50;
const MOST_POLISHES = 10;
/** Polishing stops once it gains less than this share. */
const LEAST_GAIN = 1e-3;
/** So many pairs tell a good sample from a bad one as well as more would. */
const MOST_JUDGES = 400;
/** Most samples are hopeless. One is dropped if, among so few pairs, it has under this share of the best's support. */
const FIRST_JUDGES = 48;
const HOPELESS = 1 / 3;
/** So many draws in a row may be degenerate before the points are taken to be. */
const MOST_DRAWS = 1000;

export const RANSAC_PARAMS = {
  threshold: {
    type: 'f32',
    above: 0,
    default: 3,
    help: 'How far an inlier may lie from where the matrix puts it.',
  },
  maxIters: { type: 'i32', min: 1, default: 2000, help: 'The most samples to try.' },
  confidence: {
    type: 'f32',
    above: 0,
    max: 1,
    default: 0.995,
    help: 'Stops once this sure of a sample of inliers.',
  },
  seed: { type: 'u32', default: 0, help: 'Chooses the samples.' },
} as const;

export interface Estimate<Matrix> {
  readonly matrix: Matrix;
  /** For each pair of points, whether the matrix takes one to within the threshold of the other. */
  readonly inliers: boolean[];
}

/** A kind of transform. */
export interface Model {
  /** The fewest pairs that determine one. */
  readonly sampleSize: number;
  /** The one through so many pairs, unless they are degenerate. */
  through(sample: readonly Pair[]): PerspectiveMatrix | undefined;
  /** A closer fit to the pairs. */
  refine(start: PerspectiveMatrix, pairs: readonly Pair[]): PerspectiveMatrix;
}

export function checkPairs(from: readonly Point[], to: readonly Point[]): Pair[] {
  if (!Array.isArray(from)) throw mustBe('from', 'an array of points, each { x, y }', from);
  if (!Array.isArray(to) || to.length !== from.length)
    throw mustBe('to', `${from.length} points, as from is`, to);
  const checked = (point: Point | undefined, name: string, index: number): Point =>
    Number.isFinite(point?.x) && Number.isFinite(point?.y)
      ? point!
      : (checkParam({ type: 'point' }, point, `${name}[${index}]`) as Point);
  return Array.from(from, (point, index) => ({
    from: checked(point, 'from', index),
    to: checked(to[index], 'to', index),
  }));
}

function drawMatrix(
  model: Model,
  pairs: readonly Pair[],
  random: () => number,
): PerspectiveMatrix | undefined {
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const sample = new Set<Pair>();
    while (sample.size < model.sampleSize) sample.add(pairs[Math.floor(random() * pairs.length)]);
    const matrix = model.through([...sample]);
    if (matrix) return matrix;
  }
  return undefined;
}

interface Candidate {
  readonly matrix: PerspectiveMatrix;
  /** Its inliers, each counted by how close it is. */
  readonly support: number;
}

function rated(matrix: PerspectiveMatrix, pairs: readonly Pair[], limit: number): Candidate {
  let support = 0;
  for (const pair of pairs) {
    const closeness = 1 - squaredError(matrix, pair) / limit;
    if (closeness > 0) support += closeness;
  }
  return { matrix, support };
}

/** Fits a candidate to its inliers, for as long as that wins it support. */
function polished(start: Candidate, model: Model, pairs: readonly Pair[], limit: number): Candidate {
  let best = start;
  for (let round = 0; round < MOST_POLISHES; round++) {
    const { matrix, support } = best;
    const inliers = pairs.filter((pair) => squaredError(matrix, pair) <= limit);
    const next = rated(model.refine(matrix, inliers), pairs, limit);
    if (next.support > support) best = next;
    if (best.support <= support * (1 + LEAST_GAIN)) break;
  }
  return best;
}

/** One pair at random from each of `count` stretches of the list, or all of a shorter list. */
function someOf(pairs: readonly Pair[], count: number, random: () => number): readonly Pair[] {
  if (pairs.length <= count) return pairs;
  const stretch = pairs.length / count;
  return Array.from({ length: count }, (_, index) => pairs[Math.floor((index + random()) * stretch)]);
}

/** The best of many samples, by the support that some of the pairs give. */
function bestSample(
  model: Model,
  pairs: readonly Pair[],
  { threshold, maxIters, confidence, seed }: Values<typeof RANSAC_PARAMS>,
): PerspectiveMatrix | undefined {
  const random = seededRandom(seed);
  const limit = threshold ** 2;
  const judges = someOf(pairs, MOST_JUDGES, random);
  const firstJudges = someOf(judges, FIRST_JUDGES, random);
  const leastShare = (HOPELESS * firstJudges.length) / judges.length;
  let best: Candidate | undefined;
  let bestUnpolished = 0;
  let needed = maxIters;
  for (let iteration = 0; iteration < needed; iteration++) {
    const matrix = drawMatrix(model, pairs, random);
    if (!matrix) break;
    if (rated(matrix, firstJudges, limit).support < leastShare * bestUnpolished) continue;
    const drawn = rated(matrix, judges, limit);
    if (drawn.support <= bestUnpolished) continue;
    bestUnpolished = drawn.support;
    const candidate = polished(drawn, model, judges, limit);
    if (best && candidate.support <= best.support) continue;
    best = candidate;
    const allInliers = Math.min((best.support / judges.length) ** model.sampleSize, 1 - Number.EPSILON);
    needed = Math.min(
      maxIters,
      Math.max(LEAST_ITERATIONS, Math.log1p(-confidence) / Math.log1p(-allInliers)),
    );
  }
  return best?.matrix;
}

/** The transform that most pairs agree on, fitted to them. */
export function ransac(
  model: Model,
  pairs: readonly Pair[],
  options: Values<typeof RANSAC_PARAMS>,
): Estimate<PerspectiveMatrix> | undefined {
  const best = pairs.length < model.sampleSize ? undefined : bestSample(model, pairs, options);
  if (!best) return undefined;
  const limit = options.threshold ** 2;
  const { matrix } = polished(rated(best, pairs, limit), model, pairs, limit);
  return { matrix, inliers: pairs.map((pair) => squaredError(matrix, pair) <= limit) };
}
