import { expect, it } from 'vitest';
import { bilateralFilter, explain, read, resize } from 'wgcv';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload, type Host } from '../support/host.ts';
import { cvBorder, filtered, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

function oracle(input: Host, { d = 0, sigmaColor, sigmaSpace, border = 'reflect101' }: any) {
  return filtered(input, border, Math.ceil(Math.max(d, 2 * sigmaSpace)), (dst, src, mode) =>
    cv.bilateralFilter(src, dst, d, sigmaColor, sigmaSpace, mode),
  );
}

/** The definition in doubles, for what OpenCV refuses: four channels and pictures. */
function plain(input: Host, { d, sigmaColor, sigmaSpace, border = 'reflect101' }: any) {
  const radius = d >> 1;
  const [columns, rows] = [input.width, input.height].map((size) => {
    const indices = generate({ width: size, height: 1, channels: 1, depth: 'f32' }, (x) => x + 1);
    const padded = opencv([indices], (dst, src) =>
      cv.copyMakeBorder(src, dst, 0, 0, radius, radius, cvBorder(border)),
    );
    return padded.data.map((index) => index - 1);
  });
  const at = (x, y, channel) => {
    const [column, row] = [columns[x + radius], rows[y + radius]];
    return column < 0 || row < 0 ? 0 : input.data[(row * input.width + column) * 4 + channel];
  };
  return generate(input, (x, y, channel) => {
    if (input.alpha && (channel === 3 || at(x, y, 3) === 0)) return at(x, y, channel);
    let [sum, total] = [0, 0];
    for (let dy = -radius; dy <= radius; dy++) {
      for (let dx = -radius; dx <= radius; dx++) {
        if (dx * dx + dy * dy > radius * radius) continue;
        let apart = 0;
        for (let c = 0; c < 3; c++) apart += Math.abs(at(x + dx, y + dy, c) - at(x, y, c));
        const exponent = (apart / sigmaColor) ** 2 + (dx * dx + dy * dy) / sigmaSpace ** 2;
        const weight = Math.exp(-exponent / 2) * (input.alpha ? at(x + dx, y + dy, 3) : 1);
        sum += weight * at(x + dx, y + dy, channel);
        total += weight;
      }
    }
    return input.depth === 'u8' ? Math.round(sum / total) : sum / total;
  });
}

const tolerance = ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : { within: 1 });
const typical = { d: 9, sigmaColor: 90, sigmaSpace: 5 };

// OpenCV's f32 table spans the image's own range, which must therefore hold a constant border's zero.
const spanning = (shape) => {
  const input = noise(shape);
  if (shape.depth === 'f32') input.data[0] = 0;
  return input;
};

sweep(bilateralFilter, {
  depths: ['f32', 'u8'],
  channels: [1, 3],
  cases: [typical, { sigmaColor: 150, sigmaSpace: 1.7 }],
  input: spanning,
  reference: oracle,
  tolerance,
});

for (const alpha of [false, true]) {
  sweep(bilateralFilter, {
    title: alpha ? 'on pictures' : 'on four plain channels',
    depths: ['f32', 'u8'],
    channels: [4],
    cases: [{ d: 3, sigmaColor: 150, sigmaSpace: 2 }],
    input: (shape) => noise({ ...shape, alpha }, 1, [1, 256]),
    reference: plain,
    tolerance,
  });
}

const shape = { width: 24, height: 20, channels: 3, depth: 'u8' };

it.each([
  { d: 1, sigmaColor: 200, sigmaSpace: 2 },
  { d: 51, sigmaColor: 100, sigmaSpace: 20 },
  { d: 255, sigmaColor: 200, sigmaSpace: 90 },
  { d: 5, sigmaColor: 0, sigmaSpace: 3 },
  { d: 5, sigmaColor: 300, sigmaSpace: 0 },
  { d: -1, sigmaColor: 1e30, sigmaSpace: 3 },
])('matches OpenCV at the extremes: %o', async (options) => {
  const input = noise({ ...shape, width: 9, height: 7 });
  expectClose(await download(bilateralFilter(upload(input), options)), oracle(input, options), { within: 1 });
});

it('gives an opaque picture the colours of its three channels', async () => {
  const rgb = noise(shape);
  const opaque = generate({ ...shape, channels: 4, alpha: true }, (x, y, channel) =>
    channel === 3 ? 255 : rgb.data[(y * shape.width + x) * 3 + channel],
  );
  const pixels = await read(bilateralFilter(upload(opaque), typical));
  const colors = { ...rgb, data: pixels.filter((_, index) => index % 4 < 3) };
  expectClose(colors, oracle(rgb, typical), { within: 1 });
  expect(new Set(pixels.filter((_, index) => index % 4 === 3))).toEqual(new Set([255]));
});

it('never lets hidden colour bleed, and keeps the outline', async () => {
  const inside = (x, y) => x >= 8 && x < 16 && y >= 8 && y < 14;
  const square = generate({ ...shape, channels: 4, alpha: true }, (x, y, channel) =>
    inside(x, y) || channel === 0 ? 255 : 0,
  );
  const pixels = await read(bilateralFilter(upload(square), { ...typical, sigmaColor: 1000 }));
  const visible = (data) => data.map((value, index) => (data[index | 3] > 0 ? value : 0));
  expect(visible(pixels)).toEqual(visible(square.data));
});

it('leaves out a NaN and fills it in, as OpenCV does', async () => {
  const input = noise({ ...shape, channels: 1, depth: 'f32' });
  input.data[250] = NaN;
  const result = await download(bilateralFilter(upload(input), typical));
  expect(result.data.some(Number.isNaN)).toBe(false);
  expectClose(result, oracle(input, typical), { ofPeak: 1e-5 });
});

it('compiles nothing as a slider moves', async () => {
  const image = upload(noise(shape));
  await read(bilateralFilter(image, typical));
  const { pipelines } = context.stats();
  for (const d of [0, 3, 14]) await read(bilateralFilter(image, { d, sigmaColor: d + 9, sigmaSpace: d + 1 }));
  expect(context.stats().pipelines).toBe(pipelines);
});

it('splits a wide window on 24 MP into short dispatches', () => {
  const large = resize(upload(noise(shape)), { width: 6000, height: 4000, interpolation: 'nearest' });
  const areas = explain(bilateralFilter(large, { ...typical, d: 51 }))
    .filter(({ steps }) => steps.includes('bilateralFilter'))
    .map(({ tile }) => tile.width * tile.height);
  expect(areas.reduce((sum, area) => sum + area)).toBe(24e6);
  expect(areas.length).toBeGreaterThanOrEqual(64);
  const tapsInDisc = 1961;
  expect(Math.max(...areas) * tapsInDisc).toBeLessThan(2 ** 30);
});

it('names a bad argument', () => {
  const image = upload(noise(shape));
  const call = (options) => () => bilateralFilter(image, { ...typical, ...options });
  expect(call({ d: 256 })).toThrow(failure('limit', /^bilateralFilter: d .*255/));
  expect(call({ d: 0, sigmaSpace: 85 })).toThrow(failure('limit', /sigmaSpace must be below 85/));
  expect(call({ d: 0, sigmaSpace: 84.9 })).not.toThrow();
  expect(call({ sigmaColor: -1 })).toThrow(failure('argument', /sigmaColor/));
});
