export type CurvePoint = [input: number, output: number];
export type GivenPoints = readonly (readonly number[])[];

/** Points sit on the levels of a byte, which keeps their inputs apart as `curves` requires. */
export const WHITE = 255;
export const MAX_POINTS = 16;

export const toLevel = (value: number): number => Math.round(value * WHITE);

const snap = (value: number, least: number = 0, most: number = WHITE): number =>
  Math.min(most, Math.max(least, toLevel(value))) / WHITE;

export function straightLine(): CurvePoint[] {
  return [
    [0, 0],
    [1, 1],
  ];
}

export function isStraight(points: CurvePoint[]): boolean {
  return String(points) === String(straightLine());
}

export function inOrder(given: GivenPoints = straightLine()): CurvePoint[] {
  return given.map(([input, output]): CurvePoint => [input, output]).toSorted((a, b) => a[0] - b[0]);
}

/** Moves a point as near to `to` as it can go without reaching a neighbour. */
export function movePoint(points: CurvePoint[], index: number, to: CurvePoint): CurvePoint[] {
  if (!points[index] || !to.every(Number.isFinite)) return points;
  const least = index > 0 ? toLevel(points[index - 1][0]) + 1 : 0;
  const most = index < points.length - 1 ? toLevel(points[index + 1][0]) - 1 : WHITE;
  return points.with(index, [least > most ? points[index][0] : snap(to[0], least, most), snap(to[1])]);
}

/** Gives the new points and the index of the added one, or nothing if there is no room for it. */
export function addPoint(points: CurvePoint[], at: CurvePoint): [CurvePoint[], number] | undefined {
  const point: CurvePoint = [snap(at[0]), snap(at[1])];
  const taken = points.some(([input]) => toLevel(input) === toLevel(point[0]));
  if (taken || points.length >= MAX_POINTS) return undefined;
  const index = points.filter(([input]) => input < point[0]).length;
  return [points.toSpliced(index, 0, point), index];
}

export function removePoint(points: CurvePoint[], index: number): CurvePoint[] {
  return points.length > 2 ? points.toSpliced(index, 1) : points;
}

/** The input that is halfway across the widest stretch without a point. */
export function middleOfWidestGap(points: CurvePoint[]): number {
  const edges = [0, ...points.map(([input]) => input), 1];
  const widths = edges.slice(1).map((edge, index) => edge - edges[index]);
  const widest = widths.indexOf(Math.max(...widths));
  return edges[widest] + widths[widest] / 2;
}
