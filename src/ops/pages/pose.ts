import type { Point, Size } from '../../core/rect.ts';
import { getPerspectiveTransform } from '../geometry/point-transforms.ts';

type Vector = readonly [number, number, number];

/** A phone's main camera, as a share of the picture's diagonal: 27 mm on 35 mm film. */
const USUAL_FOCAL_LENGTH = 0.625;
/** The deviation of the logarithm of focal lengths around that. */
const LENS_SPREAD = 0.3;
/** The deviation of the cosine of a page's corner, which comes from paper that is not flat and corners that are not exact. */
const CORNER_SPREAD = 0.01;
const SQUARE = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];

/** A page as it lies in space. */
export interface Pose {
  /** Its width over its height. */
  readonly proportions: number;
  /** The cosine of the angle at its corners. */
  readonly skew: number;
}

/** `across` and `down` are the page's sides, with their depths divided by the focal length. */
function poseThrough(focalLength: number, across: Vector, down: Vector): Pose {
  const [a, b] = [across, down].map(([x, y, z]) => [x, y, z * focalLength]);
  const [width, height] = [Math.hypot(...a), Math.hypot(...b)];
  return { proportions: width / height, skew: (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / (width * height) };
}

/**
 * The right lens makes a page's corners square. Where two sides are parallel in the picture, every lens does, so the
 * usual one breaks the tie. Undefined if the corners cross or make a dent.
 */
export function likeliestPose(corners: readonly Point[], { width, height }: Size): Pose | undefined {
  const diagonal = Math.hypot(width, height);
  const centred = corners.map(({ x, y }) => ({
    x: (x - (width - 1) / 2) / diagonal,
    y: (y - (height - 1) / 2) / diagonal,
  }));
  const [a, b, , d, e, , g, h] = getPerspectiveTransform(SQUARE, centred);
  if (Math.min(g, h, g + h) <= -1) return undefined;
  let best: Pose | undefined;
  let least = Infinity;
  for (let logarithm = -0.8; logarithm <= 1.5; logarithm += 0.01) {
    const pose = poseThrough(USUAL_FOCAL_LENGTH * Math.exp(logarithm), [a, d, g], [b, e, h]);
    const surprise = (pose.skew / CORNER_SPREAD) ** 2 + (logarithm / LENS_SPREAD) ** 2;
    if (surprise < least) [best, least] = [pose, surprise];
  }
  return best;
}
