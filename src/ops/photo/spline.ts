import { clamp } from '../../core/format.ts';

/** In, out and slope, padded to a vec4. */
export type Knot = [number, number, number, number];

/** A cubic spline through sorted points that never overshoots them (Fritsch and Butland's slopes). */
export function monotoneKnots(points: readonly (readonly number[])[]): Knot[] {
  const last = points.length - 1;
  const width = (index: number): number => points[index + 1][0] - points[index][0];
  const chord = (index: number): number => (points[index + 1][1] - points[index][1]) / width(index);
  const slope = (index: number): number => {
    if (last === 1) return chord(0);
    // The ends have no curvature.
    if (index === 0) return (3 * chord(0) - slope(1)) / 2;
    if (index === last) return (3 * chord(last - 1) - slope(last - 1)) / 2;
    const [before, after] = [chord(index - 1), chord(index)];
    const weight = (1 + width(index) / (width(index - 1) + width(index))) / 3;
    return before * after > 0 ? 1 / (weight / before + (1 - weight) / after) : 0;
  };
  return points.map(([x, y], index) => [x, y, slope(index), 0]);
}

/** The spline's value, as curves.wgsl finds it. Without knots it is `value` itself. */
export function follow(knots: readonly Knot[], value: number): number {
  if (knots.length === 0) return value;
  let right = 1;
  while (right < knots.length - 1 && value >= knots[right][0]) right++;
  const a = knots[right - 1];
  const b = knots[right];
  const width = b[0] - a[0];
  const t = clamp((value - a[0]) / width, 0, 1);
  return a[1] + t * (t * (3 - 2 * t) * (b[1] - a[1]) + width * (1 - t) * (a[2] * (1 - t) - b[2] * t));
}
