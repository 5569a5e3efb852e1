import { describe, expect, it } from 'vitest';
import { kmeans, quantize, read } from 'wgcv';
import { newContext } from '../support/context.ts';
import {
  failure,
  generate,
  infoOf,
  noise,
  picture,
  random,
  upload,
  uploadFramed,
  type Host,
} from '../support/host.ts';
import { toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const PICTURE = { depth: 'u8', channels: 4, alpha: true };

const pixelsOf = ({ data, channels }: Host): number[][] =>
  Array.from({ length: data.length / channels }, (_, n) => [
    ...data.subarray(n * channels, (n + 1) * channels),
  ]);

function nearest(pixel: number[], colors: number[][]) {
  const squares = colors.map((color) => color.reduce((sum, value, n) => sum + (value - pixel[n]) ** 2, 0));
  const square = Math.min(...squares);
  return { index: squares.indexOf(square), square };
}

/** Smooth and uneven, with noise: a photo's colours do not fall into clear clusters. */
function photoLike(shape): Host {
  const { white } = infoOf(shape.depth);
  const next = random(5);
  return generate(shape, (x, y, channel) => {
    if (shape.alpha && channel === 3) return white;
    const wave = Math.sin((x / shape.width) * (3 + 2 * channel) + channel) * Math.cos((5 * y) / shape.height);
    return white * (0.05 + 0.85 * wave ** 2 + 0.08 * next());
  });
}

async function clustered(host: Host, options, context?) {
  const { owner, image } = uploadFramed(host, context);
  const clusters = kmeans(image, options);
  owner.dispose();
  return clusters;
}

function openCvCompactness(host: Host, k: number): number {
  const points = { ...host, width: host.channels, height: host.width * host.height, channels: 1 };
  const mats = [
    toMat({ ...points, depth: 'f32', data: Float32Array.from(host.data) }),
    new cv.Mat(),
    new cv.Mat(),
  ];
  const criteria = new cv.TermCriteria(cv.TermCriteria_COUNT, 50, 0);
  const compactness = cv.kmeans(mats[0], k, mats[1], criteria, 3, cv.KMEANS_PP_CENTERS, mats[2]);
  for (const mat of mats) mat.delete();
  return compactness;
}

describe('kmeans', () => {
  const cases = [
    { depth: 'u8', channels: 3, k: 6, width: 61, height: 47 },
    { depth: 'u8', channels: 3, k: 12, width: 170, height: 130 },
    { depth: 'u8', channels: 1, k: 1, width: 40, height: 30 },
    { depth: 'u16', channels: 4, k: 5, width: 40, height: 30 },
    { depth: 'f32', channels: 2, k: 150, width: 40, height: 30 },
  ].slice(0, FULL_MATRIX ? undefined : 1);

  it.each(cases)('is as compact as OpenCV, and counts truly: $depth × $channels, k = $k', async (each) => {
    const { k, ...shape } = each;
    const host = photoLike(shape);
    const { centers, counts, compactness } = await clustered(host, { k });
    expect(centers.map((center) => center.length)).toEqual(Array(k).fill(shape.channels));
    expect(compactness).toBeLessThan(1.05 * openCvCompactness(host, k));

    const found = pixelsOf(host).map((pixel) => nearest(pixel, centers));
    expect(counts).toEqual(centers.map((_, n) => found.filter(({ index }) => index === n).length));
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect(compactness / found.reduce((sum, { square }) => sum + square, 0)).toBeCloseTo(1, 5);
  });

  it('gives one answer for a seed, and starts elsewhere for another', async () => {
    const host = noise({ depth: 'u8', channels: 3, width: 30, height: 20 });
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => clustered(host, { k: 7, seed })));
    expect(again).toEqual(first);
    expect(other.centers).not.toEqual(first.centers);
  });

  it.runIf(FULL_MATRIX)('finds the same clusters in tiles', async () => {
    const small = await newContext({ limits: { maxStorageBufferBindingSize: 2 ** 18 } });
    const host = photoLike({ ...PICTURE, width: 400, height: 380 });
    const options = { k: 3, iterations: 2 };
    const whole = await clustered(host, options);
    const inTiles = await clustered(host, options, small);
    small.dispose();
    expect(inTiles).toEqual({ ...whole, compactness: expect.closeTo(whole.compactness, -1) });
  });

  it('gives the colours themselves where there are fewer than k, and passes over hidden pixels', async () => {
    const [red, blue, hidden] = [
      [200, 10, 10, 255],
      [0, 0, 255, 1],
      [0, 255, 0, 0],
    ];
    const host = picture([
      [blue, red, hidden],
      [hidden, red, hidden],
    ]);
    const centers = [red.slice(0, 3), blue.slice(0, 3)];
    expect(await clustered(host, { k: 5 })).toEqual({ centers, counts: [2, 1], compactness: 0 });
    expect((await clustered(host, { k: 1 })).counts).toEqual([3]);
  });

  it.runIf(FULL_MATRIX)('finds colours that are too rare for its sample', async () => {
    const specks = pixelsOf(noise({ depth: 'u8', channels: 3, width: 12, height: 1 }));
    const host = generate({ ...PICTURE, width: 400, height: 300 }, () => 255);
    specks.forEach((color, n) => host.data.set(color, 4 * 9973 * n));
    const { centers, counts, compactness } = await clustered(host, { k: 16 });
    expect(centers).toEqual(expect.arrayContaining(specks));
    expect([counts, compactness]).toEqual([[400 * 300 - 12, ...Array(12).fill(1)], 0]);
  });

  it('finds nothing in a picture that shows nothing, which quantize then leaves alone', async () => {
    const image = upload(picture([[[9, 8, 7, 0]]]));
    const clusters = await kmeans(image);
    expect(clusters).toEqual({ centers: [], counts: [], compactness: 0 });
    expect([...(await read(quantize(image, { colors: clusters.centers })))]).toEqual([9, 8, 7, 0]);
  });

  it.runIf(FULL_MATRIX)(
    'takes floats of any size, and counts only finite ones that the mask covers',
    async () => {
      const shape = { width: 8, height: 1, channels: 1 };
      const mask = upload({ ...shape, depth: 'u8', data: Uint8Array.of(1, 1, 1, 1, 1, 1, 1, 0) });
      for (const unit of [2 ** -40, 1, 2 ** 90]) {
        const data = Float32Array.of(-90, -92, -94, 50, 52, NaN, -Infinity, 1e6).map((value) => value * unit);
        const image = upload({ ...shape, depth: 'f32', data });
        const centers = [[-92 * unit], [51 * unit]];
        expect(await kmeans(image, { k: 2, mask })).toEqual({
          centers,
          counts: [3, 2],
          compactness: 10 * unit ** 2,
        });
      }
    },
  );

  it('refuses no clusters, and too many', async () => {
    const host = picture([[[1, 2, 3, 4]]]);
    await expect(clustered(host, { k: 0 })).rejects.toThrow(failure('argument', /^kmeans: k/));
    await expect(clustered(host, { k: 257 })).rejects.toThrow(failure('limit', /^kmeans: k/));
  });
});

/** Values that floats square and add without rounding, so that ties are ties. */
const coarse = (shape, seed = 1): Host => {
  const bytes = noise({ ...shape, depth: 'u8' }, seed);
  const unit = { u8: 1, u16: 256, f32: 1 / 128 }[shape.depth];
  return generate(
    shape,
    (x, y, channel) => unit * bytes.data[(y * shape.width + x) * shape.channels + channel],
  );
};

sweep(quantize, {
  input: coarse,
  cases(input) {
    const colors = pixelsOf(coarse({ ...input, width: 5, height: 1 }, 2));
    return [{ colors }, ...(input.depth === 'u8' ? [{ colors, labels: true }] : [])];
  },
  reference(input, { colors, labels }) {
    const indices = pixelsOf(input).map((pixel) => nearest(pixel, colors).index);
    if (labels) return { ...input, depth: 'u8', channels: 1, data: indices };
    return { ...input, data: indices.flatMap((index) => colors[index]) };
  },
});

describe('quantize', () => {
  it('paints with the centres from kmeans, rounded, and keeps alpha', async () => {
    const row = [
      [10, 20, 30, 255],
      [11, 20, 30, 100],
      [11, 21, 30, 7],
      [200, 0, 0, 255],
      [250, 9, 9, 0],
    ];
    const image = upload(picture([row]));
    const { centers } = await kmeans(image, { k: 2 });
    const expected = row.flatMap(([red, , , alpha]) => (red < 99 ? [11, 20, 30, alpha] : [200, 0, 0, alpha]));
    expect([...(await read(quantize(image, { colors: centers })))]).toEqual(expected);
    expect([...(await read(quantize(image, { colors: centers, labels: true })))]).toEqual([0, 0, 0, 1, 1]);
  });

  it('refuses colours that do not suit the image', () => {
    const image = upload(picture([[[1, 2, 3, 4]]]));
    expect(() => quantize(image, { colors: [[1, 2]] })).toThrow(
      failure('argument', /^quantize: colors\[0\]/),
    );
    expect(() => quantize(image, { colors: [0, [1, NaN, 3]] })).toThrow(failure('argument', /colors\[1\]/));
    expect(() => quantize(image, { colors: [], labels: true })).toThrow(failure('argument', /at least one/));
    expect(() => quantize(image, { colors: Array(257).fill(0) })).toThrow(failure('limit'));
  });
});
