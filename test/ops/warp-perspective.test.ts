import { expect, it } from 'vitest';
import { getAffineTransform, getPerspectiveTransform, read, warpPerspective } from 'wgcv';
import { BORDERS } from '../../src/core/border.ts';
import { clamp } from '../../src/core/format.ts';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, random, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';
import { matrixReference, tolerance } from '../support/warp.ts';

const reference = matrixReference('warpPerspective');
const slant = ({ width, height }) => [
  1.137,
  0.091,
  -0.031 * width,
  -0.073,
  1.21,
  0.019 * height,
  0.13 / width,
  0.21 / height,
  1,
];

sweep(warpPerspective, {
  cases: (input) => [
    {
      matrix: slant(input),
      borderValue: [300, 20, 7.5, 90].slice(0, input.channels),
      height: input.height + 2,
    },
    { matrix: slant(input), interpolation: 'cubic', borderValue: 40 },
    { matrix: slant(input), interpolation: 'nearest', inverse: true },
  ],
  reference,
  tolerance,
});

const grey = { width: 9, height: 7, channels: 1, depth: 'u8' };
const points = (...values) =>
  Array.from({ length: values.length / 2 }, (_, n) => ({ x: values[2 * n], y: values[2 * n + 1] }));

it('gives the border value where w is 0, under every border', async () => {
  const image = upload(generate(grey, () => 10));
  for (const border of BORDERS) {
    // In the first pixel of row 3, x is 0 / 0.
    const matrix = [1, 0, 0, 0, 1, 0, 1, 1, -3];
    const data = await read(warpPerspective(image, { matrix, inverse: true, border, borderValue: 77 }));
    expect(
      [3, 11, 19, 27].map((index) => data[index]),
      border,
    ).toEqual([77, 77, 77, 77]);
  }
});

it.each([
  ['level', [1, 0.9, -190, 0, 1.4, -90, 0, 0.01, -1]],
  ['slanted', [1.2, 0.3, -170, 0.2, 1.1, -110, 0.004, 0.007, -1.3]],
])('tiles when a %s horizon crosses the result', async (_, matrix) => {
  const input = noise({ width: 260, height: 220, channels: 4, depth: 'u8' });
  const options = { matrix, inverse: true, borderValue: 9 };
  const [whole, banded] = [upload(input), upload(input, tiled)];
  const result = await download(warpPerspective(whole, options));
  expect(result.data.filter((value) => value !== 9).length).toBeGreaterThan(20000);
  expectClose(await download(warpPerspective(banded, options)), result);
  const wrapped = { ...options, border: 'wrap' } as const;
  expect(await read(warpPerspective(banded, wrapped))).toEqual(await read(warpPerspective(whole, wrapped)));
  whole.dispose();
  banded.dispose();
});

it('asks for every pixel that a tile reads, and few more', () => {
  const next = random(5);
  const signed = (size) => (2 * next() - 1) * size;
  const image = upload(noise({ ...grey, width: 100, height: 100 }));
  const tile = { x: 16, y: 8, width: 32, height: 24 };
  for (let round = 0; round < 300; round++) {
    const m = [2, 2, 60, 2, 2, 60, 0.03, 0.03, 1].map(signed);
    const border = round % 2 ? 'constant' : 'replicate';
    const region = (
      warpPerspective(image, { matrix: m, inverse: true, border }) as any
    ).step.inputs.src.region(tile);
    let missed = 0;
    for (let y = tile.y; y < tile.y + tile.height; y++) {
      for (let x = tile.x; x < tile.x + tile.width; x++) {
        const [u, v] = [0, 3].map((row) =>
          clamp((m[row] * x + m[row + 1] * y + m[row + 2]) / (m[6] * x + m[7] * y + m[8]), -1e9, 1e9),
        );
        if (border === 'constant' && (Math.min(u, v) <= -1 || Math.max(u, v) >= 100)) continue;
        if (
          u < region.x ||
          v < region.y ||
          u > region.x + region.width - 1 ||
          v > region.y + region.height - 1
        )
          missed++;
      }
    }
    expect(missed, m.join()).toBe(0);
  }
  const { step } = warpPerspective(image, { matrix: [4, 0, 1, 0, 2, 1, 0, 0, 2], inverse: true }) as any;
  expect(step.inputs.src.region(tile)).toEqual({ x: 32, y: 8, width: 64, height: 25 });
});

it('takes a DOMMatrix or any multiple of a matrix, and compiles nothing for a new one', async () => {
  const members = {
    m11: 1.1,
    m12: 0.2,
    m21: -0.3,
    m22: 0.9,
    m41: 2,
    m42: -1,
    m14: 0.01,
    m24: 0.03,
    m44: 1.2,
  };
  const matrix = [1.1, -0.3, 2, 0.2, 0.9, -1, 0.01, 0.03, 1.2];
  const image = upload(noise(grey));
  const expected = await read(warpPerspective(image, { matrix }));
  const { pipelines } = context.stats();
  const multiples = [-1, 2 ** -400, 2 ** 400].map((factor) => matrix.map((value) => value * factor));
  for (const same of [globalThis.DOMMatrix?.fromMatrix(members) ?? members, ...multiples]) {
    expect(await read(warpPerspective(image, { matrix: same }))).toEqual(expected);
  }
  expect(context.stats().pipelines).toBe(pipelines);
});

it('names a bad matrix', () => {
  const image = upload(noise(grey));
  for (const matrix of [
    [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9],
    [1, 0, 0, 0, 1, 0, 0, 0, 0],
  ]) {
    expect(() => warpPerspective(image, { matrix })).toThrow(
      failure('argument', /^warpPerspective: .*singular/),
    );
  }
  expect(() => warpPerspective(image, { matrix: [1, 0, 0, 0, 1, 0] })).toThrow(
    failure('argument', /9 numbers/),
  );
});

it.each([
  ['getAffineTransform', getAffineTransform, 3],
  ['getPerspectiveTransform', getPerspectiveTransform, 4],
] as const)('%s gives OpenCV’s matrix, and refuses degenerate points', (name, make, count) => {
  const lists = [
    [56, 65, 3680, 52, 28, 2870, 3890, 2900],
    [0, 10, 300, 0, 5, 300, 300, 310],
  ].map((list) => list.slice(0, 2 * count));
  const hosts = lists.map((list) => ({
    data: Float32Array.from(list),
    width: 1,
    height: count,
    channels: 2,
    depth: 'f32',
  }));
  const expected = opencv(hosts, (dst, a, b) => {
    const matrix = cv[name](a, b);
    matrix.copyTo(dst);
    matrix.delete();
  });
  const [from, to] = lists.map((list) => points(...list));
  expect(make(from, to)).toEqual(Array.from(expected.data, (value: number) => expect.closeTo(value, 9)));
  const inLine = points(9, 1, 0.1, 0.3, 0.2, 0.6, 0.7, 2.1).slice(-count);
  expect(() => make(inLine, to)).toThrow(failure('argument', new RegExp(`^${name}: from .*one line`)));
  expect(() => make(from, to.with(0, to[2]))).toThrow(failure('argument', /: to .*one line/));
  expect(() => make(from.slice(1), to)).toThrow(failure('argument', /points/));
  expect(() => make(from, to.with(1, { x: NaN, y: 0 }))).toThrow(failure('argument', /to\[1\]\.x/));
});

it('finds a matrix that sends the origin to infinity', () => {
  const matrix = getPerspectiveTransform(
    points(1, 1, 2, 1, 2, 2, 1, 2),
    points(1, 1, 0.5, 0.5, 0.5, 1, 1, 2),
  );
  expect(matrix.map((value) => value / matrix[6])).toEqual(
    [0, 0, 1, 0, 1, 0, 1, 0, 0].map((value) => expect.closeTo(value, 12)),
  );
});
