import type { Point, Rect } from '../../core/rect.ts';
import { roundingOf, type Axis, type Span } from './warp.ts';

const valueAt = (axis: Axis, { x, y }: Point): number => axis[0] * x + axis[1] * y + axis[2];

/** The part of a convex polygon where `margin`, a linear function, is not negative. */
function clip(polygon: readonly Point[], margin: (point: Point) => number): Point[] {
  const kept: Point[] = [];
  polygon.forEach((start, index) => {
    const end = polygon[(index + 1) % polygon.length];
    const [before, after] = [margin(start), margin(end)];
    if (before >= 0) kept.push(start);
    if (before >= 0 === after >= 0) return;
    const share = before / (before - after);
    kept.push({ x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) });
  });
  return kept;
}

/**
 * Bounds the positions (rows[0] / rows[2], rows[1] / rows[2]) over a tile, leaving out those beyond `visible`.
 * On each side of the horizon they are extreme at the corners of what is left of the tile.
 */
export function perspectiveSpans(
  rows: readonly [Axis, Axis, Axis],
  tile: Rect,
  visible?: readonly [Span, Span],
): [Span, Span] {
  const { x, y } = tile;
  const [right, bottom] = [x + tile.width - 1, y + tile.height - 1];
  const corners = [
    { x, y },
    { x: right, y },
    { x: right, y: bottom },
    { x, y: bottom },
  ];
  const errors = rows.map((row) => roundingOf(row, tile));
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const side of [1, -1]) {
    const at = (row: number, point: Point): number => side * valueAt(rows[row], point);
    let polygon = clip(corners, (point) => at(2, point) + errors[2]);
    visible?.forEach(([first, last], axis) => {
      const slack = errors[axis] + Math.max(-first, last) * errors[2];
      polygon = clip(polygon, (point) => at(axis, point) - first * at(2, point) + slack);
      polygon = clip(polygon, (point) => last * at(2, point) - at(axis, point) + slack);
    });
    for (const point of polygon) {
      const w = at(2, point);
      for (let axis = 0; axis < 2; axis++) {
        const top = at(axis, point);
        // On the horizon a position may be anything.
        const [near, far] = [Math.max(0, w - errors[2]), Math.max(0, w + errors[2])];
        const [least, most] = [top - errors[axis], top + errors[axis]];
        low[axis] = Math.min(low[axis], least / near, least / far);
        high[axis] = Math.max(high[axis], most / near, most / far);
      }
    }
  }
  const spanOf = (axis: number): Span => (low[axis] > high[axis] ? [0, 0] : [low[axis], high[axis]]);
  return [spanOf(0), spanOf(1)];
}
