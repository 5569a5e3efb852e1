import type { Point } from '../../core/rect.ts';
import { BLACK, type EdgeMap } from './edge-map.ts';
import { dot, pointOn, positionOn, type Line } from './lines.ts';

const SEARCH = 3;
/** In each round, a crest this far from the line counts half. */
const TOLERANCES = [2, 1, 0.5];

/** Where the edge is steepest near a position on the line, to a fraction of a pixel. */
function crestAt(edges: EdgeMap, line: Line, position: number): Point | undefined {
  const { normal } = line;
  // Stepping along a row or a column meets pixels at their centres.
  const step = Math.abs(normal.x) > Math.abs(normal.y) ? { x: 1, y: 0 } : { x: 0, y: 1 };
  const near = pointOn(line, position);
  const at = (steps: number): Point => ({
    x: Math.round(near.x) + steps * step.x,
    y: Math.round(near.y) + steps * step.y,
  });
  const slopes = Array.from({ length: 2 * SEARCH + 3 }, (_, index) => {
    const { x, y } = at(index - SEARCH - 1);
    const pixel = edges.pixelAt(x, y);
    // Slopes are of logarithms, whose crest lies to the dark side of the edge.
    return pixel < 0 ? 0 : Math.abs(edges.slope(pixel, normal)) * (edges.lightness(pixel) + BLACK);
  });
  const peak = slopes.indexOf(Math.max(...slopes));
  const [before, top, after] = [slopes[peak - 1], slopes[peak], slopes[peak + 1]];
  if (!(top > before && top >= after && top > 0)) return undefined;
  return at(peak - SEARCH - 1 + (after - before) / (2 * (2 * top - before - after)));
}

/** The line that is nearest to most of `points`, starting from one near it. */
function refit(line: Line, points: readonly Point[], tolerance: number): Line {
  let [total, along, out, alongSquared, product] = [0, 0, 0, 0, 0];
  for (const point of points) {
    const [position, distance] = [positionOn(line, point), dot(point, line.normal) - line.offset];
    const weight = 1 / (1 + (distance / tolerance) ** 2);
    total += weight;
    along += weight * position;
    out += weight * distance;
    alongSquared += weight * position ** 2;
    product += weight * position * distance;
  }
  const tilt = (total * product - along * out) / (total * alongSquared - along ** 2);
  if (!Number.isFinite(tilt)) return line;
  const { x, y } = line.normal;
  const length = Math.hypot(1, tilt);
  const normal = { x: (x - tilt * y) / length, y: (y + tilt * x) / length };
  return { normal, offset: dot(normal, pointOn(line, along / total, out / total)) };
}

/** Lays a line that is good to a degree and a pixel closely on the edge between two corners. */
export function fitSide(edges: EdgeMap, line: Line, start: Point, end: Point): Line {
  const crests: Point[] = [];
  for (
    let position = positionOn(line, start) + SEARCH;
    position < positionOn(line, end) - SEARCH;
    position++
  ) {
    const crest = crestAt(edges, line, position);
    if (crest) crests.push(crest);
  }
  return TOLERANCES.reduce((fitted, tolerance) => refit(fitted, crests, tolerance), line);
}
