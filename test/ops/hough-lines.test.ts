import { expect, it } from 'vitest';
import { houghLines } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { failure, random, upload, uploadFramed } from '../support/host.ts';
import { toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { maskOf, pointsIn, speckle, using } from '../support/shapes.ts';

function cvLines(host, { rho = 1, theta = Math.PI / 180, threshold, minTheta = 0, maxTheta = Math.PI }) {
  return using([toMat(host), new cv.Mat()], (edges, lines) => {
    cv.HoughLines(edges, lines, rho, theta, threshold, 0, 0, minTheta, maxTheta);
    return pointsIn(lines.data32F).map(({ x, y }) => `${x} ${y}`);
  });
}

/** Three lines among scattered pixels. */
function drawing(width, height) {
  const next = random(3);
  return maskOf(width, height, (x, y) => x === 20 || y === 7 || y === x >> 1 || next() < 0.01);
}

/** The input is a crop, and is disposed during the call. */
function linesOf(host, options, on = context) {
  const { owner, image } = uploadFramed(host, on);
  const lines = houghLines(image, options);
  owner.dispose();
  return lines;
}

async function expectOpenCv(host, options, on = context) {
  const lines = await linesOf(host, options, on);
  expect(lines.length).toBeGreaterThan(0);
  expect(lines.map(({ rho, theta }) => `${rho} ${theta}`)).toEqual(cvLines(host, options));
  return lines;
}

it.each([
  { threshold: 10 },
  { threshold: 8, rho: 2, theta: 0.05 },
  { threshold: 3, rho: 0.7, theta: Math.PI / 50 },
  { threshold: 1, rho: 0.05, theta: 0.3 },
  { threshold: 0, rho: 90, theta: 1 },
  { threshold: 5, minTheta: 1.2, maxTheta: 2 },
  { threshold: 5, minTheta: -0.2, maxTheta: 0.2 },
  { threshold: 0, minTheta: 0, maxTheta: 0 },
])('gives OpenCV’s lines and order for %j', async (options) => {
  await expectOpenCv(drawing(131, 67), options);
});

it('gives each line the votes at which OpenCV’s threshold drops it', async () => {
  const host = drawing(131, 67);
  const lines = await linesOf(host, { threshold: 9 });
  expect(lines[0]).toEqual({ rho: 7, theta: Math.fround(Math.PI / 2), votes: 131 });
  for (const votes of new Set(lines.map((line) => line.votes))) {
    for (const threshold of [votes - 1, votes])
      expect(lines.filter((line) => line.votes > threshold)).toHaveLength(
        cvLines(host, { threshold }).length,
      );
  }
});

it('gives every line, where they are more than it expects', async () => {
  const lines = await expectOpenCv(speckle(530, 200, 0.02), { threshold: 0 });
  expect(lines.length).toBeGreaterThan(10_000);
});

// So far from the origin, the rounding of each product decides many votes.
it.runIf(FULL_MATRIX)('rounds as OpenCV does, across several blocks', async () => {
  await expectOpenCv(speckle(9000, 520, 0.01), { threshold: 12, theta: 0.11, rho: 0.3 });
});

it('takes a mask that is in bands', async () => {
  await expectOpenCv(drawing(600, 300), { threshold: 40, rho: 3, theta: 0.2 }, tiled);
});

it('finds nothing in a blank mask, or above any possible count', async () => {
  expect(await linesOf(speckle(40, 30, 0), { threshold: 0 })).toEqual([]);
  expect(await linesOf(speckle(40, 30, 1), { threshold: 2 ** 32 })).toEqual([]);
});

it('refuses steps that are too fine, and angles out of order', async () => {
  const image = upload(speckle(40, 30, 0.1));
  const refused = (options) => expect(houghLines(image, { threshold: 1, ...options })).rejects;
  await refused({ rho: 1e-6 }).toThrow(failure('limit', /^houghLines: .*raise rho/));
  await refused({ rho: 1e-60 }).toThrow(failure('limit'));
  await refused({ theta: 1e-6 }).toThrow(failure('limit', /^houghLines: theta/));
  await refused({ rho: 0 }).toThrow(failure('argument', /rho/));
  await refused({ minTheta: 2, maxTheta: 1 }).toThrow(failure('argument', /maxTheta/));
  image.dispose();
});
