import type { Point } from '../../core/rect.ts';
import type { EdgeMap } from './edge-map.ts';
import { cross, crossing, linesIn, positionOn, reversed, type Line } from './lines.ts';
import { likeliestPose } from './pose.ts';
import { Trace } from './trace.ts';

/** The sine of the sharpest or bluntest corner. */
const LEAST_SINE = 0.6;
/** The shortest side, and the least area, as shares of the picture's. */
const SHORTEST = 0.08;
const SMALLEST = 0.02;
/** The cosine of the least square corner, once the perspective is undone. */
const MOST_SKEW = 0.15;
/** The shares of a side that must be in the picture, be an edge, and have paper beside it. */
const LEAST = { seen: 0.5, edge: 0.5, paper: 0.5 };
/** The share of the whole outline that must be an edge. */
const LEAST_EDGE = 0.75;
/** A page's edge ends at its corner. This stretch beyond tells it from a line that only crosses another. */
const BEYOND = [3, 20];

interface Side {
  readonly length: number;
  readonly edge: number;
  readonly score: number;
}

/** The stretch of a line between two others, if it could be a page's side. */
function sideOf(trace: Trace, start: Point, end: Point, shortest: number): Side | undefined {
  const [from, to] = [positionOn(trace.line, start), positionOn(trace.line, end)];
  if (to - from < shortest) return undefined;
  const length = trace.total('seen', from, to);
  const edge = trace.total('edge', from, to);
  const paper = trace.total('paper', from, to);
  if (length < LEAST.seen * (to - from) || edge < LEAST.edge * length || paper < LEAST.paper * length)
    return undefined;
  // Measured against the side's own contrast, so that the table's grain does not count.
  const beyond =
    trace.total('contrast', from - BEYOND[1], from - BEYOND[0]) +
    trace.total('contrast', to + BEYOND[0], to + BEYOND[1]);
  const overrun = Math.min((beyond * length) / trace.total('contrast', from, to), 2 * BEYOND[1]);
  return { length, edge, score: edge - 2 * (length - edge) - (length - paper) - 3 * overrun };
}

export function cornersOf(lines: readonly Line[]): Point[] {
  return lines.map((line, index) => crossing(lines.at(index - 1)!, line));
}

/** The four lines that best enclose a page, clockwise. */
export function outlineIn(edges: EdgeMap): Line[] | undefined {
  const traces = linesIn(edges)
    .flatMap((line) => [line, reversed(line)])
    .map((line) => new Trace(edges, line));
  const shortest = SHORTEST * Math.min(edges.width, edges.height);
  const following = traces.map(({ line }) =>
    traces.flatMap((next, index) => (cross(line.normal, next.line.normal) > LEAST_SINE ? [index] : [])),
  );
  const sideBetween = (before: number, own: number, after: number): Side | undefined => {
    const { line } = traces[own];
    return sideOf(
      traces[own],
      crossing(traces[before].line, line),
      crossing(line, traces[after].line),
      shortest,
    );
  };

  let best: Line[] | undefined;
  let bestScore = 0;
  function consider(indices: number[]): void {
    const total = { length: 0, edge: 0, score: 0 };
    for (const [place, own] of indices.entries()) {
      const side = sideBetween(indices.at(place - 1)!, own, indices[(place + 1) % 4]);
      if (!side) return;
      total.length += side.length;
      total.edge += side.edge;
      total.score += side.score;
    }
    if (total.score <= bestScore || total.edge < LEAST_EDGE * total.length) return;
    const lines = indices.map((index) => traces[index].line);
    const corners = cornersOf(lines);
    const area = corners.reduce((sum, corner, index) => sum + cross(corners.at(index - 1)!, corner), 0) / 2;
    if (area < SMALLEST * edges.width * edges.height) return;
    if (Math.abs(likeliestPose(corners, edges)?.skew ?? 1) <= MOST_SKEW)
      [best, bestScore] = [lines, total.score];
  }

  for (let first = 0; first < traces.length; first++) {
    for (const second of following[first]) {
      for (const third of following[second]) {
        // Each outline is met once, from its first line.
        if (second < first || third < first || !sideBetween(first, second, third)) continue;
        for (const fourth of following[third])
          if (fourth > first && following[fourth].includes(first)) consider([first, second, third, fourth]);
      }
    }
  }
  return best;
}
