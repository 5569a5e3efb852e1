import { describe, expect, it } from 'vitest';
import { convertTo, cvtColor, fill, matchDescriptors, orb, read } from 'wgcv';
import { project } from '../../src/ops/geometry/perspective-matrix.ts';
import { context, newContext } from '../support/context.ts';
import { failure, generate, noise, upload, uploadFramed } from '../support/host.ts';
import { toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { distance, pose, shot } from '../support/views.ts';

const still = shot();
const itemsOf = (vector) => Array.from({ length: vector.size() }, (_, index) => vector.get(index));
const rowsOf = (count: number, seed: number, width = 32) =>
  noise({ width, height: count, channels: 1, depth: 'u8' }, seed);

function orbInOpenCV(host, ...settings) {
  const made = [new cv.ORB(...settings), toMat(host), new cv.Mat(), new cv.KeyPointVector(), new cv.Mat()];
  const [detector, image, mask, found, bytes] = made;
  detector.detectAndCompute(image, mask, found, bytes);
  const keypoints = itemsOf(found).map(({ pt, ...rest }) => ({ ...pt, ...rest }));
  const descriptors = { ...rowsOf(bytes.rows, 0), data: bytes.data.slice() };
  for (const each of made) each.delete();
  return { keypoints, descriptors: upload(descriptors) };
}

function matchesInOpenCV(a, b) {
  const made = [new cv.BFMatcher(cv.NORM_HAMMING, false), toMat(a), toMat(b), new cv.DMatchVectorVector()];
  const [matcher, queries, trains, found] = made;
  matcher.knnMatch(queries, trains, found, 2);
  const nearestTwo = itemsOf(found).map((pair) =>
    itemsOf(pair).map((match) => ({
      query: match.queryIdx,
      train: match.trainIdx,
      distance: match.distance,
    })),
  );
  for (const each of made) each.delete();
  return nearestTwo;
}

async function trueMatches([a, b], matrix) {
  const matches = await matchDescriptors(a.descriptors, b.descriptors, { ratio: 0.8 });
  const right = matches.filter(
    ({ query, train }) => distance(project(matrix, a.keypoints[query]), b.keypoints[train]) < 3,
  );
  return { count: right.length, share: right.length / matches.length };
}

describe('orb', () => {
  it('finds OpenCV’s corners in the full-size level, with their responses and angles', async () => {
    const { keypoints } = await orb(uploadFramed(still).image, { maxFeatures: 5000, nLevels: 1 });
    const expected = orbInOpenCV(still, 5000, 1.2, 1).keypoints.filter(({ response }) => response > 0);
    expect(expected.length).toBeGreaterThan(50);
    for (const { x, y, response, angle } of expected) {
      const own = keypoints.find((point) => point.x === x && point.y === y)!;
      expect(own.response / response).toBeCloseTo(1, 2);
      expect(Math.cos(((own.angle - angle) * Math.PI) / 180)).toBeGreaterThan(0.98);
    }
  });

  it.each([
    { degrees: 40 },
    ...(FULL_MATRIX
      ? [
          { degrees: 170, zoom: 1.4 },
          { x: 20, tilt: 5e-4 },
        ]
      : []),
  ])('matches as well as OpenCV’s after %o', async (change) => {
    const matrix = pose(change);
    const views = [still, shot(matrix, { noise: 4 })];
    const ours = await trueMatches(await Promise.all(views.map((view) => orb(upload(view)))), matrix);
    const theirs = await trueMatches(
      views.map((view) => orbInOpenCV(view, 500)),
      matrix,
    );
    expect(ours.count).toBeGreaterThan(Math.max(30, 0.9 * theirs.count));
    expect(ours.share).toBeGreaterThan(0.9 * theirs.share);
  });

  it('gives the strongest first, the same each time, in one wait', async () => {
    const image = upload(still);
    const { waits } = context.stats();
    const { keypoints, descriptors } = await orb(image, { maxFeatures: 40 });
    expect(context.stats().waits - waits).toBe(1);
    expect([keypoints.length, descriptors!.width, descriptors!.height]).toEqual([40, 32, 40]);
    expect(keypoints).toEqual(keypoints.toSorted((a, b) => b.response - a.response));
    const again = await orb(image, { maxFeatures: 40 });
    image.dispose();
    expect(again.keypoints).toEqual(keypoints);
    expect(await read(again.descriptors!)).toEqual(await read(descriptors!));
  });

  it.runIf(FULL_MATRIX)('finds the same in any format, and in tiles', async () => {
    const image = upload(still);
    const { keypoints, descriptors } = await orb(image);
    const picture = cvtColor(image, { from: 'gray', to: 'rgba' });
    const small = await newContext({ limits: { maxStorageBufferBindingSize: 2 ** 19 } });
    const deep = (['u16', 'f32'] as const).map((depth) => convertTo(picture, { depth }));
    for (const other of [picture, ...deep, upload(still, small)]) {
      const features = await orb(other);
      expect(features.keypoints).toEqual(keypoints);
      expect(await read(features.descriptors!)).toEqual(await read(descriptors!));
    }
    small.dispose();
  });

  it.runIf(FULL_MATRIX)('keeps within a mask, and fills its quota among equal corners', async () => {
    const dots = generate(still, (x, y) => (x % 8 === 0 && y % 8 === 0 ? 255 : 0));
    const mask = upload(generate(still, (x) => (x < 150 ? 255 : 0)));
    const { keypoints } = await orb(upload(dots), { mask, nLevels: 1, maxFeatures: 100 });
    expect(keypoints.length).toBe(100);
    expect(Math.max(...keypoints.map(({ x }) => x))).toBeLessThan(150);
  });

  it('finds nothing in a blank image, nor in one that is all border', async () => {
    for (const image of [fill(context, { width: 90, height: 80 }), upload(rowsOf(60, 1, 60))])
      expect(await orb(image)).toEqual({ keypoints: [], descriptors: undefined });
  });
});

describe('matchDescriptors', () => {
  it.each([32, ...(FULL_MATRIX ? [1, 61] : [])])(
    'gives OpenCV’s matches for rows of %i bytes',
    async (width) => {
      const [a, b] = [rowsOf(150, 1, width), rowsOf(171, 2, width)];
      const [queries, trains] = [uploadFramed(a).image, upload(b)];
      const [forth, back] = [matchesInOpenCV(a, b), matchesInOpenCV(b, a)];
      const nearest = forth.map(([best]) => best);
      expect(await matchDescriptors(queries, trains)).toEqual(nearest);
      expect(await matchDescriptors(queries, trains, { ratio: 0.97 })).toEqual(
        forth.filter(([best, next]) => best.distance < 0.97 * next.distance).map(([best]) => best),
      );
      expect(await matchDescriptors(queries, trains, { crossCheck: true })).toEqual(
        nearest.filter(({ query, train }) => back[train][0].train === query),
      );
    },
  );

  it('matches nothing with no descriptors, and a lone one whatever the ratio', async () => {
    const one = upload(rowsOf(1, 1));
    expect(await matchDescriptors(undefined, one)).toEqual([]);
    expect(await matchDescriptors(one, undefined)).toEqual([]);
    expect(await matchDescriptors(one, one, { ratio: 0.5 })).toEqual([{ query: 0, train: 0, distance: 0 }]);
  });

  it('refuses rows of different lengths, and a photo', async () => {
    await expect(matchDescriptors(upload(rowsOf(3, 1)), upload(rowsOf(3, 1, 16)))).rejects.toThrow(
      failure('argument', /as wide as a/),
    );
    await expect(matchDescriptors(upload(still), upload(still))).rejects.toThrow(
      failure('limit', /descriptors/),
    );
  });
});
