import { it } from 'vitest';
import { connectedComponents } from 'wgcv';
import { download, expectClose, generate, random, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

/** OpenCV's sets, numbered in raster order. */
function reference(host, { connectivity = 8 }) {
  const labels = opencv([host], (dst, src) => cv.connectedComponents(src, dst, connectivity, cv.CV_32S));
  const order = new Map([[0, 0]]);
  for (const label of labels.data) if (!order.has(label)) order.set(label, order.size);
  return { ...labels, data: labels.data.map((label) => order.get(label)) };
}

function speckle(shape, density = 0.45) {
  const next = random(5);
  return generate(shape, () => (next() < density ? 1 + next() * 255 : 0));
}

sweep(connectedComponents, { cases: [{}, { connectivity: 4 }], input: speckle, reference, whole: true });

it('connectedComponents labels empty, full, checked and very tall images', async () => {
  const shape = { width: 128, height: 64, channels: 1, depth: 'u8' };
  const checked = generate(shape, (x, y) => (x + y) & 1);
  for (const host of [
    speckle(shape, 0),
    speckle(shape, 1),
    checked,
    speckle({ ...shape, width: 3, height: 40000 }),
  ]) {
    const image = upload(host);
    const options = { connectivity: 4 } as const;
    expectClose(await download(connectedComponents(image, options)), reference(host, options));
    image.dispose();
  }
});
