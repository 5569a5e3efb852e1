import type { Point } from '../../core/rect.ts';
import { hullOf } from './convex-hull.ts';
import { checkPointCall } from './points.ts';

export interface RotatedRect {
  readonly center: Point;
  readonly size: { readonly width: number; readonly height: number };
  /** From the x axis to the side that is `width` long, in degrees clockwise on the screen. */
  readonly angle: number;
}

/** A rectangle round a hull: the direction of its first side, and a corner of the hull on each side in turn. */
interface Calipers {
  readonly direction: Point;
  readonly touching: readonly Point[];
}

const between = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });

function turnedBack(vector: Point, quarters: number): Point {
  return quarters === 0 ? vector : turnedBack({ x: vector.y, y: -vector.x }, quarters - 1);
}

/** Every rectangle that lies along an edge of the hull, as it turns through a right angle from upright. */
function* rotatingCalipers(hull: readonly Point[]): Generator<Calipers> {
  const firstLeast = (measure: (point: Point) => number): number =>
    hull.reduce((best, point, index) => (measure(point) < measure(hull[best]) ? index : best), 0);
  const after = (corner: number): number => (corner + 1) % hull.length;
  const corners = [0, 1, 2, 3].map((side) => firstLeast((point) => turnedBack(point, side).y));
  for (let turn = 0; turn < hull.length; turn++) {
    const edges = corners.map((corner, side) => turnedBack(between(hull[corner], hull[after(corner)]), side));
    const nearest = edges.reduce(
      (best, { x, y }, side) => (y * edges[best].x < x * edges[best].y ? side : best),
      0,
    );
    corners[nearest] = after(corners[nearest]);
    yield { direction: edges[nearest], touching: corners.map((corner) => hull[corner]) };
  }
}

/** Rectangles often tie, as a triangle's do. Rounding each step to f32 picks the one that OpenCV picks. */
function roundedArea({ direction, touching: [top, right, bottom, left] }: Calipers): number {
  const scale = Math.fround(1 / Math.hypot(direction.x, direction.y));
  const cos = Math.fround(direction.x * scale);
  const sin = Math.fround(direction.y * scale);
  const extent = ({ x, y }: Point): number => Math.fround(Math.fround(x * cos) + Math.fround(y * sin));
  return Math.fround(extent(between(left, right)) * extent(turnedBack(between(top, bottom), 1)));
}

function rectOf({ direction, touching }: Calipers): RotatedRect {
  // Of the four sides, the width is the one that points up or up and to the right.
  const first = [0, 1, 2, 3].find((side) => {
    const { x, y } = turnedBack(direction, side);
    return x >= 0 && y < 0;
  })!;
  const { x, y } = turnedBack(direction, first);
  const length = Math.hypot(x, y);
  const [cos, sin] = [x / length, y / length];
  const along = touching.map((point) => point.x * cos + point.y * sin);
  const across = touching.map((point) => point.y * cos - point.x * sin);
  const [middle, level] = [along, across].map((all) => (Math.min(...all) + Math.max(...all)) / 2);
  const [width, height] = [along, across].map((all) => Math.max(...all) - Math.min(...all));
  return {
    center: { x: middle * cos - level * sin, y: middle * sin + level * cos },
    size: { width, height },
    angle: (Math.atan2(y, x) * 180) / Math.PI,
  };
}

/** The rectangle of least area round the points. Its `angle` is from -90 up to, but not including, 0. */
export function minAreaRect(points: readonly Point[]): RotatedRect {
  checkPointCall('minAreaRect', points, {});
  const hull = hullOf(points, false);
  if (hull.length < 2) {
    const [{ x, y } = { x: 0, y: 0 }] = hull;
    return { center: { x, y }, size: { width: 0, height: 0 }, angle: -90 };
  }
  let best: Calipers | undefined;
  let least = Infinity;
  for (const calipers of rotatingCalipers(hull)) {
    const area = roundedArea(calipers);
    if (!best || area <= least) [best, least] = [calipers, area];
  }
  return rectOf(best!);
}
