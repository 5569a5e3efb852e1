import type { Point } from '../../core/rect.ts';
import type { EdgeMap } from './edge-map.ts';

/** The points whose dot product with `normal` is `offset`. The paper lies on the side that `normal` points to. */
export interface Line {
  readonly normal: Point;
  readonly offset: number;
}

const ANGLES = 360;
/** An edge pixel's own direction is good to about this many degrees. */
const ANGLE_SPREAD = 4;
const MOST_LINES = 64;
const LEAST_VOTES = 8;
/** The slope that is half sure to be an edge. White paper on a pale table has little more. */
const FAINT = 0.006;
/** How many times steeper a clear edge is. */
const CLEAR = 12;
const [ACROSS, DOWN] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
];

export const dot = (a: Point, b: Point): number => a.x * b.x + a.y * b.y;
export const cross = (a: Point, b: Point): number => a.x * b.y - a.y * b.x;

/** From 0 to 1, so that a long faint edge outweighs a short hard one. */
export const sureness = (slope: number): number => slope ** 2 / (slope ** 2 + FAINT ** 2);

/** A position along a line grows clockwise around the paper. */
export const positionOn = ({ normal }: Line, point: Point): number => cross(point, normal);

export function pointOn({ normal, offset }: Line, position: number, inward = 0): Point {
  const out = offset + inward;
  return { x: normal.x * out + normal.y * position, y: normal.y * out - normal.x * position };
}

export const reversed = ({ normal, offset }: Line): Line => ({
  normal: { x: -normal.x, y: -normal.y },
  offset: -offset,
});

export function crossing(a: Line, b: Line): Point {
  const sine = cross(a.normal, b.normal);
  return {
    x: (a.offset * b.normal.y - b.offset * a.normal.y) / sine,
    y: (b.offset * a.normal.x - a.offset * b.normal.x) / sine,
  };
}

interface Voter extends Point {
  readonly degrees: number;
  readonly weight: number;
}

/** The pixels on the crest of an edge. */
function votersOf(edges: EdgeMap): Voter[] {
  const voters: Voter[] = [];
  for (let y = 0, pixel = 0; y < edges.height; y++) {
    for (let x = 0; x < edges.width; x++, pixel++) {
      const strength = edges.strength(pixel);
      if (!(strength > FAINT / 2)) continue;
      const across = edges.slope(pixel, ACROSS) / strength;
      const down = edges.slope(pixel, DOWN) / strength;
      if (edges.strength(edges.pixelAt(x + across, y + down)) > strength) continue;
      if (edges.strength(edges.pixelAt(x - across, y - down)) >= strength) continue;
      const degrees = Math.round((Math.atan2(down, across) * ANGLES) / (2 * Math.PI));
      // A clear edge counts double, to come before the long lines of a table's grain.
      voters.push({ x, y, degrees, weight: sureness(strength) + sureness(strength / CLEAR) });
    }
  }
  return voters;
}

/**
 * The longest straight edges. Unlike in `houghLines`, a pixel votes only near its own direction, and takes its votes
 * back once it lies on a line, so that texture and one long edge do not crowd out a receipt's short ends.
 */
export function linesIn(edges: EdgeMap): Line[] {
  const reach = Math.ceil(Math.hypot(edges.width, edges.height));
  const normals = Array.from({ length: ANGLES }, (_, index) => {
    const angle = (2 * Math.PI * index) / ANGLES;
    return { x: Math.cos(angle), y: Math.sin(angle) };
  });
  // A bin is two pixels wide, and a voter is shared between the two nearest.
  const bins = reach + 2;
  const votes = new Float32Array(ANGLES * bins);
  function vote(voter: Voter, weight: number): void {
    for (let turn = -ANGLE_SPREAD; turn <= ANGLE_SPREAD; turn++) {
      const angle = (voter.degrees + turn + ANGLES) % ANGLES;
      const place = (dot(voter, normals[angle]) + reach) / 2;
      const bin = Math.floor(place);
      votes[angle * bins + bin] += weight * (bin + 1 - place);
      votes[angle * bins + bin + 1] += weight * (place - bin);
    }
  }

  let voters = votersOf(edges);
  for (const voter of voters) vote(voter, voter.weight);
  const candidates: number[] = [];
  for (let index = 0; index < votes.length; index++) if (votes[index] > LEAST_VOTES) candidates.push(index);

  const lines: Line[] = [];
  while (lines.length < MOST_LINES) {
    let best = candidates[0];
    for (const index of candidates) if (votes[index] > votes[best]) best = index;
    if (!(votes[best] > LEAST_VOTES)) break;
    const angle = Math.floor(best / bins);
    const line = { normal: normals[angle], offset: 2 * (best % bins) - reach };
    lines.push(line);
    voters = voters.filter((voter) => {
      const near = Math.abs(dot(voter, line.normal) - line.offset) <= 2.5;
      const taken = near && dot(normals.at(voter.degrees)!, line.normal) > 0.95;
      if (taken) vote(voter, -voter.weight);
      return !taken;
    });
  }
  return lines;
}
