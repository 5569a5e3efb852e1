import { expect, it } from 'vitest';
import { connectedComponents, connectedComponentsWithStats, fill } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, upload, uploadFramed } from '../support/host.ts';
import { toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { maskOf, rings, speckle, using } from '../support/shapes.ts';

/** OpenCV's components, numbered in raster order. */
function reference(host, connectivity) {
  const mats = [toMat(host), new cv.Mat(), new cv.Mat(), new cv.Mat()];
  return using(mats, (mask, labels, stats, centroids) => {
    cv.connectedComponentsWithStats(mask, labels, stats, centroids, connectivity, cv.CV_32S);
    const [numbers, centres] = [stats.data32S, centroids.data64F];
    return [...new Set<number>(labels.data32S)].filter(Boolean).map((own, index) => {
      const [x, y, width, height, area] = numbers.subarray(5 * own, 5 * own + 5);
      const centroid = { x: centres[2 * own], y: centres[2 * own + 1] };
      return { label: index + 1, box: { x, y, width, height }, area, centroid };
    });
  });
}

async function expectOpenCv(host, connectivity: 4 | 8, on = context) {
  const { owner, image } = uploadFramed(host, on);
  const plain = await download(connectedComponents(image, { connectivity }));
  const pending = connectedComponentsWithStats(image, { connectivity });
  owner.dispose();
  const { labels, components } = await pending;
  expectClose(await download(labels), plain);
  labels.dispose();
  expect(JSON.stringify(components)).toBe(JSON.stringify(reference(host, connectivity)));
  return components;
}

it.each([4, 8] as const)(
  'gives OpenCV’s boxes, areas and centroids with %d neighbours',
  async (connectivity) => {
    for (const host of [speckle(1, 1, 1), speckle(3, 70, 0.5), speckle(261, 67, 0.45), rings(300, 90, 12)])
      await expectOpenCv(host, connectivity);
  },
);

it('gives no component for a blank mask', async () => {
  expect(await expectOpenCv(speckle(40, 9, 0), 8)).toEqual([]);
});

it('gives every component, where they fill several pages', async () => {
  const checked = maskOf(128, 100, (x, y) => (x + y) % 2);
  for (const on of [context, tiled]) expect(await expectOpenCv(checked, 4, on)).toHaveLength(6400);
});

it.runIf(FULL_MATRIX).each([
  [2 ** 20, 2],
  [2, 2 ** 17],
])('sums positions past 32 bits in %d × %d', async (width, height) => {
  const full = fill(context, { width, height, channels: 1, depth: 'u8', value: 1 });
  const { labels, components } = await connectedComponentsWithStats(full);
  labels.dispose();
  const centroid = { x: (width - 1) / 2, y: (height - 1) / 2 };
  expect(components).toEqual([
    { label: 1, box: { x: 0, y: 0, width, height }, area: width * height, centroid },
  ]);
});

it('refuses labels that one binding cannot hold', async () => {
  const mask = upload(speckle(200, 200, 0.5), tiled);
  await expect(connectedComponentsWithStats(mask)).rejects.toThrow(
    failure('limit', /^connectedComponentsWithStats: .*would work/),
  );
  mask.dispose();
});
