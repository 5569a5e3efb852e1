import { describe, expect, it } from 'vitest';
import { estimateAffinePartial2D, findHomography } from 'wgcv';
import { project } from '../../src/ops/geometry/perspective-matrix.ts';
import { failure, random } from '../support/host.ts';
import { cv } from '../support/opencv.ts';
import { disagreement, pose } from '../support/views.ts';

/** Points and their partners, up to a pixel out. The first share of them have partners at random. */
function pairsFor(matrix, count: number, wrongShare: number, seed: number) {
  const next = random(seed);
  const anywhere = () => ({ x: 320 * next(), y: 240 * next() });
  const nudged = ({ x, y }) => ({ x: x + 2 * next() - 1, y: y + 2 * next() - 1 });
  const from = Array.from({ length: count }, anywhere);
  const to = from.map((point, index) =>
    index < wrongShare * count ? anywhere() : nudged(project(matrix, point)),
  );
  return [from, to] as const;
}

function homographyInOpenCV(sides) {
  const mats = sides.map((points) =>
    cv.matFromArray(
      points.length,
      1,
      cv.CV_32FC2,
      points.flatMap(({ x, y }) => [x, y]),
    ),
  );
  const found = cv.findHomography(...mats, cv.RANSAC, 3);
  const matrix = [...found.data64F];
  for (const mat of [...mats, found]) mat.delete();
  return matrix;
}

const LINE = Array.from({ length: 20 }, (_, index) => ({ x: 7 * index, y: 3 * index + 1 }));

describe('findHomography', () => {
  const truth = pose({ degrees: 25, zoom: 1.2, x: 30, tilt: 8e-4 });

  it.each([0, 0.4, 0.7])(
    'comes as close to the truth as OpenCV when %f of the pairs are wrong',
    (wrongShare) => {
      let [ours, theirs] = [0, 0];
      for (let seed = 0; seed < 10; seed++) {
        const sides = pairsFor(truth, 200, wrongShare, seed);
        const { matrix, inliers } = findHomography(...sides)!;
        expect(inliers.slice(wrongShare * 200)).not.toContain(false);
        expect(inliers.slice(0, wrongShare * 200).filter(Boolean).length).toBeLessThan(3);
        ours += disagreement(matrix, truth);
        theirs += disagreement(homographyInOpenCV(sides), truth);
      }
      expect(ours).toBeLessThan(1.05 * theirs);
    },
  );

  it('passes exactly through four points, mirrored or far from the origin', () => {
    const from = [0, 320].flatMap((x) => [0, 240].map((y) => ({ x, y })));
    for (const matrix of [truth, [-1, 0, 300, 0, 1, 0, 0, 0, 1], pose({ x: 1e5, y: -1e5 })]) {
      const found = findHomography(
        from,
        from.map((point) => project(matrix, point)),
      )!;
      expect(disagreement(found.matrix, matrix)).toBeLessThan(1e-6);
      expect(found.matrix[8]).toBe(1);
    }
  });

  it('gives the same result each time', () => {
    const sides = pairsFor(truth, 100, 0.5, 1);
    expect(findHomography(...sides)).toEqual(findHomography(...sides));
  });

  it('gives undefined for too few points, and for points on a line or in one place', () => {
    const [spread] = pairsFor(truth, 20, 0, 1);
    const nearlyLine = LINE.map(({ x, y }, index) => ({ x, y: y + (index % 3) / 20 }));
    for (const count of [0, 3])
      expect(findHomography(spread.slice(0, count), spread.slice(0, count))).toBeUndefined();
    for (const points of [LINE, nearlyLine, LINE.map(() => LINE[1])]) {
      expect(findHomography(points, points)).toBeUndefined();
      expect(findHomography(spread, points)).toBeUndefined();
    }
  });

  it('refuses lists of different lengths, and a point that is none', () => {
    expect(() => findHomography(LINE, LINE.slice(1))).toThrow(
      failure('argument', /^findHomography: to .*20 points/),
    );
    expect(() => findHomography(LINE.with(2, { x: NaN, y: 0 }), LINE)).toThrow(
      failure('argument', /from\[2\]/),
    );
    expect(() => findHomography(LINE, LINE, { threshold: 0 })).toThrow(failure('argument', /threshold/));
  });
});

describe('estimateAffinePartial2D', () => {
  const truth = pose({ degrees: -110, zoom: 0.8, x: 12, y: -40 });

  it('finds a turn, zoom and shift among wrong pairs', () => {
    const { matrix, inliers } = estimateAffinePartial2D(...pairsFor(truth, 300, 0.7, 1))!;
    expect(disagreement([...matrix, 0, 0, 1], truth)).toBeLessThan(0.3);
    expect(inliers.slice(210)).not.toContain(false);
  });

  it('needs two distinct points, which may be on a line with the rest', () => {
    const moved = LINE.map((point) => project(truth, point));
    expect(disagreement([...estimateAffinePartial2D(LINE, moved)!.matrix, 0, 0, 1], truth)).toBeLessThan(
      1e-9,
    );
    expect(estimateAffinePartial2D(LINE.slice(0, 1), moved.slice(0, 1))).toBeUndefined();
    expect(
      estimateAffinePartial2D(
        LINE.map(() => LINE[0]),
        moved,
      ),
    ).toBeUndefined();
  });
});
