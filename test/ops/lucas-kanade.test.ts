import { describe, expect, it } from 'vitest';
import { calcOpticalFlowPyrLK, fill } from 'wgcv';
import { context, newContext, tiled } from '../support/context.ts';
import { failure, random, upload, uploadFramed } from '../support/host.ts';
import { cvSize, toMat } from '../support/mat.ts';
import { scene, swirl } from '../support/motion.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';

const USE_INITIAL_FLOW = 4;
const [WIDTH, HEIGHT] = [191, 177];
const [prev, next] = [scene(WIDTH, HEIGHT), scene(WIDTH, HEIGHT, swirl)];

/** Points all over the frame, and up to `beyond` pixels outside it. */
function scattered(count: number, beyond: number) {
  const share = random(3);
  const along = (side) => share() * (side + 2 * beyond) - beyond;
  return Array.from({ length: count }, () => ({ x: along(WIDTH), y: along(HEIGHT) }));
}

const pointMat = (points) =>
  cv.matFromArray(
    points.length,
    1,
    cv.CV_32FC2,
    points.flatMap(({ x, y }) => [x, y]),
  );

function reference(a, b, options) {
  const { points, guesses, winSize = 21, maxLevel = 3, iterations = 30, epsilon = 0.01 } = options;
  const mats = [
    toMat(a),
    toMat(b),
    pointMat(points),
    pointMat(guesses ?? points),
    new cv.Mat(),
    new cv.Mat(),
  ];
  const criteria = new cv.TermCriteria(cv.TermCriteria_COUNT | cv.TermCriteria_EPS, iterations, epsilon);
  const flags = guesses ? USE_INITIAL_FLOW : 0;
  cv.calcOpticalFlowPyrLK(
    ...mats,
    cvSize(winSize),
    maxLevel,
    criteria,
    flags,
    options.minEigThreshold ?? 1e-4,
  );
  const [places, status, errors] = mats.slice(3);
  const tracks = points.map((_, index) => ({
    x: places.data32F[2 * index],
    y: places.data32F[2 * index + 1],
    found: status.data[index] === 1,
    error: errors.data32F[index],
  }));
  for (const mat of mats) mat.delete();
  return tracks;
}

async function expectAsOpenCV(options, [a, b] = [prev, next], on = context) {
  const tracks = await calcOpticalFlowPyrLK(
    uploadFramed(a, on).image,
    uploadFramed(b, on, 6, 1).image,
    options,
  );
  const expected = reference(a, b, options);
  expect(tracks.map(({ found }) => found)).toEqual(expected.map(({ found }) => found));
  expect(tracks.some(({ found }) => found)).toBe(true);
  tracks.forEach(({ x, y, found, error }, index) => {
    if (!found) return;
    expect(Math.hypot(x - expected[index].x, y - expected[index].y), `point ${index}`).toBeLessThan(0.01);
    expect(Math.abs(error - expected[index].error), `point ${index}`).toBeLessThan(0.02);
  });
  return tracks;
}

it('matches OpenCV inside the frame and past its edges, with the same bits each time', async () => {
  const options = { points: scattered(FULL_MATRIX ? 300 : 16, 20) };
  const tracks = await expectAsOpenCV(options);
  expect(tracks.some(({ found }) => !found)).toBe(true);
  expect(await expectAsOpenCV(options)).toEqual(tracks);
});

describe.runIf(FULL_MATRIX)('beyond the defaults', () => {
  const points = scattered(60, 0);

  it.each([
    { winSize: [8, 13], maxLevel: 2 },
    { winSize: 61 },
    { maxLevel: 0 },
    { maxLevel: 1000 },
    { iterations: 2 },
    { epsilon: 0.5 },
    { minEigThreshold: 0.03 },
  ])('matches OpenCV with %o', async (options) => {
    await expectAsOpenCV({ points, ...options });
  });

  it('starts from guesses', async () => {
    const guesses = points.map(({ x, y }) => ({ x: x + 38, y: y + 1 }));
    await expectAsOpenCV({ points, guesses, maxLevel: 1 }, [prev, scene(WIDTH, HEIGHT, () => [40, 0])]);
  });

  it('takes frames smaller than the window, and small bindings', async () => {
    await expectAsOpenCV({ points: [{ x: 4, y: 3 }] }, [scene(9, 7), scene(9, 7, () => [0.4, 0.2])]);
    await expectAsOpenCV({ points }, [prev, next], tiled);
  });

  it('follows more points than one dispatch has workgroups', async () => {
    const narrow = await newContext({ limits: { maxComputeWorkgroupsPerDimension: 25 } });
    await expectAsOpenCV({ points }, [prev, next], narrow);
    narrow.dispose();
  });

  it('finds a known shift in one wait, though the frames are disposed at once', async () => {
    const [a, b] = [prev, scene(WIDTH, HEIGHT, () => [11.5, -8.25])].map((frame) => upload(frame));
    const { waits } = context.stats();
    const pending = calcOpticalFlowPyrLK(a, b, { points: [{ x: 90, y: 80 }] });
    for (const frame of [a, b]) frame.dispose();
    const [{ x, y, found }] = await pending;
    expect([found, context.stats().waits - waits]).toEqual([true, 1]);
    expect(Math.hypot(x - 101.5, y - 71.75)).toBeLessThan(0.05);
  });
});

it('finds nothing in blank frames, and gives no points for none', async () => {
  const blank = upload({ ...prev, data: prev.data.map(() => 90) });
  const points = [{ x: 20, y: 30 }];
  expect(await calcOpticalFlowPyrLK(blank, blank, { points })).toEqual([
    { x: 20, y: 30, found: false, error: 0 },
  ]);
  expect(await calcOpticalFlowPyrLK(blank, blank, { points: [] })).toEqual([]);
});

it('refuses frames that differ, bad points, and too few guesses', async () => {
  const [a, b] = [40, 41].map((width) => fill(context, { width, height: 40 }));
  const points = [{ x: 1, y: 1 }];
  await expect(calcOpticalFlowPyrLK(a, b, { points })).rejects.toThrow(failure('argument', /same size/));
  await expect(calcOpticalFlowPyrLK(a, a, { points: [...points, { x: NaN, y: 0 }] })).rejects.toThrow(
    failure('argument', /points\[1\]\.x/),
  );
  await expect(calcOpticalFlowPyrLK(a, a, { points, guesses: [] })).rejects.toThrow(
    failure('argument', /guesses/),
  );
});
