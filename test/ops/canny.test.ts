import { expect, it } from 'vitest';
import { canny } from 'wgcv';
import { download, expectClose, generate, noise, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const reference = (host, { low, high, ksize = 3, l2 = false }) =>
  opencv([host], (dst, src) => cv.Canny(src, dst, low, high, ksize, l2));

async function expectEdges(host, options, expected = reference(host, options)) {
  const image = upload(host);
  expectClose(await download(canny(image, options)), expected, {}, JSON.stringify(options));
  image.dispose();
  return expected.data.filter(Boolean).length;
}

sweep(canny, { cases: [{ low: 200.7, high: 800.2 }], reference, whole: true });
sweep(canny, {
  title: 'larger kernels',
  channels: [1],
  cases: [
    { low: 6000, high: 1500, ksize: 5, l2: true },
    { low: 20000, high: 70001, ksize: 7 },
  ],
  reference,
  whole: true,
});

const grey = { width: 131, height: 70, channels: 1, depth: 'u8' };

it('canny breaks ties as OpenCV does, at any levels', async () => {
  for (const [low, high] of [
    [0, 0],
    [0, 7],
    [2, 9],
    [0, 1e9],
  ]) {
    await expectEdges(noise(grey, 3, [0, 3]), { low, high });
  }
});

it('canny follows a weak edge to its end, and only from a strong pixel', async () => {
  const step = (peak) => generate(grey, (x, y) => (y < 20 + x / 4 ? 0 : x > 125 ? peak : 20));
  expect(await expectEdges(step(200), { low: 30, high: 300 })).toBeGreaterThan(grey.width);
  expect(await expectEdges(step(20), { low: 30, high: 300 })).toBe(0);
});

it('canny leaves out the alpha of a picture', async () => {
  const host = { ...noise({ ...grey, channels: 4 }), alpha: true };
  const color = generate({ ...grey, channels: 3 }, (x, y, c) => host.data[(y * grey.width + x) * 4 + c]);
  const options = { low: 300, high: 700, l2: true };
  await expectEdges(host, options, reference(color, options));
});
