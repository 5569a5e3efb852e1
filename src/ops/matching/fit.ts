import type { GpuImage } from '../../core/image.ts';
import { gaussianBlur } from '../filters/gaussian-blur.ts';
import { product, project, scaled, type PerspectiveMatrix } from '../geometry/perspective-matrix.ts';
import { cellShifts, type CellShift } from './cell-shifts.ts';
import { findFeatures } from './features.ts';
import { findHomography } from './find-homography.ts';
import { refineHomography, squaredError, type Pair, type Weight } from './least-squares.ts';
import { matchDescriptors } from './match-descriptors.ts';
import { detailOf } from './tones.ts';

const FEATURES = { maxFeatures: 2000, scaleFactor: 1.2, nLevels: 8, edgeThreshold: 20, fastThreshold: 20 };
const MATCHING = { ratio: 0.85, crossCheck: true };
/** Unrelated pictures have up to about ten matches that agree by chance. */
const LEAST_INLIERS = 15;
/** A keypoint is taken to be three pixels out, since one corner is often found in several levels. */
const KEYPOINT_WEIGHT: Weight = [0.1, 0, 0.1];

/** A cell confirms a fit if it is so alike in both shots, and so many must. */
const CONFIRMING_LIKENESS = 0.6;
const LEAST_CONFIRMING = 6;
const MOST_ROUNDS = 5;
/** A round leaves a few hundredths of the error that it finds, so after one that moves less than this, none is needed. */
const SETTLED_PIXELS = 1;
/** The least squared error that is taken as usual. It starts wide, so that sharp cells a pixel out are not cast off. */
const ALLOWANCES = [1000, 100, 10, 1, 1];
/** A pair counts a quarter when its squared error is this many times the usual. */
const OUTLYING = 4;

/** The tones of two shots. */
export type Shots = readonly [fixed: GpuImage, moving: GpuImage];

export interface Fit {
  /** From the fixed shot to the moving one. Its last row is positive where they overlap. */
  readonly matrix: PerspectiveMatrix;
  /** What it rests on. */
  readonly pairs: readonly Required<Pair>[];
}

/** A fit to within a few pixels, whatever the turn and shift. It takes two waits. */
export async function fitFeatures(shots: Shots): Promise<Fit | undefined> {
  const [fixed, moving] = await findFeatures(shots.map(detailOf), FEATURES);
  const matches = await matchDescriptors(fixed.descriptors, moving.descriptors, MATCHING);
  const from = matches.map(({ query }) => fixed.keypoints[query]);
  const to = matches.map(({ train }) => moving.keypoints[train]);
  const found = findHomography(from, to);
  if (!found) return undefined;
  const { matrix, inliers } = found;
  const pairs = from
    .map((point, index) => ({ from: point, to: to[index], weight: KEYPOINT_WEIGHT }))
    .filter((_, index) => inliers[index]);
  if (pairs.length < LEAST_INLIERS) return undefined;
  const { x, y } = pairs[0].from;
  return { matrix: scaled(matrix, Math.sign(matrix[6] * x + matrix[7] * y + matrix[8])), pairs };
}

/** Fits the shifts and the earlier pairs, ever less heeding those that disagree, as things that moved do. */
function withShifts({ matrix: start, pairs: earlier }: Fit, shifts: readonly CellShift[]): Fit {
  const pairs = [...earlier, ...shifts];
  let matrix = start;
  for (const allowance of ALLOWANCES) {
    const errors = Float64Array.from(shifts, (shift) => squaredError(matrix, shift)).toSorted();
    const usual = Math.max(errors[errors.length >> 1] ?? 0, allowance);
    matrix = refineHomography(matrix, pairs, 2, (error) => 1 / (1 + error / (OUTLYING * usual)) ** 2);
  }
  return { matrix, pairs };
}

/** A fit to the pixels themselves, in a wait or a few. Undefined if too few of them bear it out. */
export async function fitPixels(shots: Shots, start: Fit): Promise<Fit | undefined> {
  const [fixed, moving] = shots.map((shot) => gaussianBlur(shot, { sigma: 1, ksize: 7 }));
  let { matrix } = start;
  for (let round = 1; ; round++) {
    const shifts = await cellShifts(fixed, moving, matrix);
    const fit = withShifts({ matrix, pairs: start.pairs }, shifts);
    const moves = fit.pairs.map(({ from }) => squaredError(fit.matrix, { from, to: project(matrix, from) }));
    const move = Math.sqrt(Math.max(...moves));
    if (!Number.isFinite(move)) return undefined;
    const confirming = shifts.filter(({ likeness }) => likeness > CONFIRMING_LIKENESS);
    if (move < SETTLED_PIXELS || round === MOST_ROUNDS)
      return confirming.length < LEAST_CONFIRMING ? undefined : fit;
    ({ matrix } = fit);
  }
}

function resizing(from: GpuImage, to: GpuImage): PerspectiveMatrix {
  const [x, y] = [to.width / from.width, to.height / from.height];
  return [x, 0, (x - 1) / 2, 0, y, (y - 1) / 2, 0, 0, 1];
}

/** The same fit, for the shots at other sizes. */
export function resized({ matrix, pairs }: Fit, before: Shots, after: Shots): Fit {
  const [fixed, moving] = [resizing(before[0], after[0]), resizing(before[1], after[1])];
  const [x, y] = [moving[0], moving[4]];
  return {
    matrix: product(moving, product(matrix, resizing(after[0], before[0]))),
    pairs: pairs.map(({ from, to, weight: [xx, xy, yy] }) => ({
      from: project(fixed, from),
      to: project(moving, to),
      weight: [xx / (x * x), xy / (x * y), yy / (y * y)],
    })),
  };
}
