import { expect, it } from 'vitest';
import { crop, distanceTransform, fill, multiply } from 'wgcv';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, random, upload } from '../support/host.ts';
import { cropHost, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { maskOf, rings, speckle } from '../support/shapes.ts';
import { sweep } from '../support/sweep.ts';

const reference = (host) =>
  opencv([host], (dst, src) => cv.distanceTransform(src, dst, cv.DIST_L2, cv.DIST_MASK_PRECISE));

async function distancesOf(host, then = (image) => image) {
  const mask = upload(host);
  const distances = await download(then(distanceTransform(mask)));
  mask.dispose();
  return distances;
}

for (const density of FULL_MATRIX ? [0.5, 0.97, 0.9995] : [0.97]) {
  sweep(distanceTransform, {
    title: `${density} full`,
    input({ width, height }) {
      const host = speckle(width, height, density);
      host.data[host.data.length >> 1] = 0;
      return host;
    },
    reference,
  });
}

it.each([
  ['a disc', () => maskOf(521, 140, (x, y) => Math.hypot(x - 260, y - 70) < 250)],
  ['a slanting edge', () => maskOf(513, 97, (x, y) => x + 3 * y > 200)],
  ['a zero at each end', () => maskOf(512, 33, (x, y) => !(y === 32 && x % 511 === 0))],
  ['rings', () => rings(200, 150, 9)],
  ['all zeros', () => maskOf(65, 64, () => false)],
])('gives OpenCV’s distances for %s', async (_, make) => {
  expectClose(await distancesOf(make()), reference(make()));
});

it.each([
  [65_000, 3],
  [3, FULL_MATRIX ? 65_000 : 5000],
])('gives the nearest f32 to each distance from one zero in %d × %d', async (width, height) => {
  const host = maskOf(width, height, (x, y) => x < width - 1 || y > 0);
  const exact = generate({ ...host, depth: 'f32' }, (x, y) => Math.sqrt((width - 1 - x) ** 2 + y ** 2));
  expectClose(await distancesOf(host), exact);
});

it('finds the nearest of scattered zeros in rows that need every round of anchors', async () => {
  const next = random(2);
  const zeros = Array.from({ length: 40 }, () => [Math.floor(next() ** 3 * 9000), Math.floor(next() * 9)]);
  const exact = generate({ width: 9000, height: 9, channels: 1, depth: 'f32' }, (x, y) =>
    Math.sqrt(Math.min(...zeros.map(([across, down]) => (x - across) ** 2 + (y - down) ** 2))),
  );
  expectClose(await distancesOf(maskOf(9000, 9, (x, y) => exact.data[y * 9000 + x])), exact);
});

it('gives Infinity where there is no zero', async () => {
  expect(new Set((await distancesOf(speckle(70, 37, 1))).data)).toEqual(new Set([Infinity]));
});

it('fuses with a later map, and may be cropped', async () => {
  const host = rings(90, 70, 5);
  const part = { x: 13, y: 35, width: 50, height: 20 };
  const expected = cropHost(reference(host), part.x, part.y, part.width, part.height);
  expectClose(await distancesOf(host, (image) => multiply(crop(image, part), 2)), {
    ...expected,
    data: expected.data.map((value) => 2 * value),
  });
});

it('refuses a diagonal whose square would overflow', () => {
  const mask = fill(context, { width: 65_536, height: 1, channels: 1, depth: 'u8' });
  expect(() => distanceTransform(mask)).toThrow(failure('limit', /^distanceTransform: .*diagonal/));
});
