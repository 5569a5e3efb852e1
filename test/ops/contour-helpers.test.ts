import { expect, it } from 'vitest';
import { approxPolyDP, arcLength, boxPoints, contourArea, convexHull, minAreaRect } from 'wgcv';
import { failure, random } from '../support/host.ts';
import { cv } from '../support/opencv.ts';
import { cvContours, pointsIn, rings, speckle, using } from '../support/shapes.ts';

const next = random(7);
/** On a small grid, points often repeat, line up and tie. */
const scatter = (count, side) => pointsIn(Array.from({ length: 2 * count }, () => Math.floor(next() * side)));

const CURVES = [
  ...cvContours(rings(200, 150, 12), { mode: 'list', method: 'none' }),
  ...cvContours(speckle(90, 60, 0.4), { mode: 'list' }),
  ...Array.from({ length: 600 }, (_, index) => scatter(1 + (index % 13), [3, 8, 1000][index % 3])),
];

/** Gives what `use` makes of the points as a Mat, and of an empty one. */
function withMats<T>(points, use: (curve, result) => T): T {
  const values = points.flatMap(({ x, y }) => [x, y]);
  return using([cv.matFromArray(points.length, 1, cv.CV_32SC2, values), new cv.Mat()], use);
}

function cvPoints(points, run: (curve, result) => void) {
  return withMats(points, (curve, result) => {
    run(curve, result);
    return pointsIn(result.data32S);
  });
}

it.each([false, true])('contourArea and arcLength are OpenCV’s, with their option %s', (flag) => {
  for (const points of CURVES) {
    const [area, length] = withMats(points, (curve) => [
      cv.contourArea(curve, flag),
      cv.arcLength(curve, flag),
    ]);
    expect(contourArea(points, { oriented: flag })).toBe(area);
    expect(Math.abs(arcLength(points, { closed: flag }) - length)).toBeLessThanOrEqual(1e-7 * length);
  }
});

it.each([false, true])('approxPolyDP gives OpenCV’s points, with closed %s', (closed) => {
  for (const points of CURVES) {
    for (const epsilon of [0, 1, 2.5, 0.02 * arcLength(points), 300]) {
      const expected = cvPoints(points, (curve, result) => cv.approxPolyDP(curve, result, epsilon, closed));
      expect(approxPolyDP(points, { epsilon, closed }), JSON.stringify({ epsilon, points })).toEqual(
        expected,
      );
    }
  }
});

it.each([false, true])('convexHull gives OpenCV’s points and order, with clockwise %s', (clockwise) => {
  for (const points of CURVES) {
    const expected = cvPoints(points, (curve, result) => cv.convexHull(curve, result, clockwise, true));
    expect(convexHull(points, { clockwise }), JSON.stringify(points)).toEqual(expected);
  }
});

it('minAreaRect and boxPoints give OpenCV’s rectangle', () => {
  const numbersOf = ({ center, size, angle }, corners) =>
    [center, size, { angle }, ...corners].flatMap((part) => Object.values<number>(part));
  for (const points of CURVES) {
    const rect = minAreaRect(points);
    const cvRect = withMats(points, (curve) => cv.minAreaRect(curve));
    const expected = numbersOf(cvRect, cv.boxPoints(cvRect)).map((value) => expect.closeTo(value, 2));
    expect(numbersOf(rect, boxPoints(rect)), JSON.stringify(points)).toEqual(expected);
  }
});

it('takes fractional points', () => {
  const rect = { center: { x: 3.25, y: -1.5 }, size: { width: 0.75, height: 2.5 }, angle: -33 };
  const corners = boxPoints(rect);
  expect(contourArea(corners, { oriented: true })).toBeCloseTo(0.75 * 2.5, 12);
  expect(arcLength(corners)).toBeCloseTo(6.5, 12);
  expect(convexHull([...corners, rect.center])).toEqual(corners);
  expect(new Set(approxPolyDP(corners, { epsilon: 0.1 }))).toEqual(new Set(corners));
  const near = (value) => expect.closeTo(value, 10);
  expect(minAreaRect([rect.center, ...corners])).toEqual({
    center: { x: near(3.25), y: near(-1.5) },
    size: { width: near(0.75), height: near(2.5) },
    angle: near(-33),
  });
});

it('gives empty results for no points', () => {
  expect([contourArea([]), arcLength([]), approxPolyDP([], { epsilon: 1 }), convexHull([])]).toEqual([
    0,
    0,
    [],
    [],
  ]);
  expect(minAreaRect([]).size).toEqual({ width: 0, height: 0 });
});

it('refuses bad points and options', () => {
  const calls: Record<string, any> = { contourArea, arcLength, approxPolyDP, convexHull, minAreaRect };
  for (const [name, call] of Object.entries(calls)) {
    for (const points of [undefined, [[1, 2]], [null], [{ x: 1, y: NaN }], [{ x: '1', y: 2 }]])
      expect(() => call(points)).toThrow(failure('argument', new RegExp(`^${name}: points`)));
  }
  expect(() => approxPolyDP([], { epsilon: -1 })).toThrow(failure('argument', /epsilon/));
  expect(() => arcLength([], true as any)).toThrow(failure('argument', /options/));
  expect(() => boxPoints({ center: { x: 0, y: 0 } } as any)).toThrow(
    failure('argument', /^boxPoints: .*size/),
  );
});
