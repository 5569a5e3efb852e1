import { expect, it } from 'vitest';
import { crop, explain, meanShiftFiltering, meanShiftProc, read, resize } from 'wgcv';
import {
  download,
  expectClose,
  failure,
  generate,
  noise,
  random,
  upload,
  type Host,
} from '../support/host.ts';
import { sweep } from '../support/sweep.ts';

/** The colour and position that one pixel ends at. */
function follow(input: Host, x, y, { sp, sr, maxIter = 5, epsilon = 1 }: any) {
  const { width, height, channels, data } = input;
  let [r, g, b] = data.subarray((y * width + x) * channels);
  for (let step = 0; step < Math.min(Math.max(maxIter, 1), 100); step++) {
    let [count, sumX, sumY, sumR, sumG, sumB] = [0, 0, 0, 0, 0, 0];
    for (let v = Math.max(y - sp, 0); v <= Math.min(y + sp, height - 1); v++) {
      for (let u = Math.max(x - sp, 0); u <= Math.min(x + sp, width - 1); u++) {
        const at = (v * width + u) * channels;
        if ((data[at] - r) ** 2 + (data[at + 1] - g) ** 2 + (data[at + 2] - b) ** 2 > sr * sr) continue;
        const weight = input.alpha ? data[at + 3] : 1;
        count += weight;
        sumX += weight * u;
        sumY += weight * v;
        sumR += weight * data[at];
        sumG += weight * data[at + 1];
        sumB += weight * data[at + 2];
      }
    }
    if (count === 0) break;
    const next = [sumX, sumY, sumR, sumG, sumB].map((sum) => Math.floor(sum / count));
    const moved = Math.abs(next[0] - x) + Math.abs(next[1] - y);
    const changed = (next[2] - r) ** 2 + (next[3] - g) ** 2 + (next[4] - b) ** 2;
    [x, y, r, g, b] = next;
    if (moved === 0 || moved + changed <= Math.max(epsilon, 0)) break;
  }
  return [r, g, b, x, y];
}

function reference(input: Host, options) {
  const { width, height, data } = input;
  const modes = Array.from({ length: width * height }, (_, n) =>
    follow(input, n % width, Math.floor(n / width), options),
  );
  return {
    color: generate(input, (x, y, c) => (c < 3 ? modes[y * width + x][c] : data[(y * width + x) * 4 + 3])),
    position: generate(
      { width, height, channels: 2, depth: 'i16' },
      (x, y, c) => modes[y * width + x][3 + c],
    ),
  };
}

/** Noisy waves, on which pixels travel for several steps. */
function waves(shape) {
  const next = random(5);
  return generate(shape, (x, y, c) =>
    c === 3 ? 256 * next() : 110 + 100 * Math.sin(x / (7 + c) + y / 9) + 40 * next(),
  );
}

sweep(meanShiftProc, {
  cases: [
    { sp: 3, sr: 30 },
    { sp: 2, sr: 24.5, maxIter: 9, epsilon: -1 },
  ],
  input: waves,
  reference,
});

sweep(meanShiftFiltering, {
  cases: [
    { sp: 2, sr: 40, epsilon: 20.5 },
    { sp: 1, sr: 1e9, maxIter: 0 },
  ],
  input: waves,
  reference: (input, options) => reference(input, options).color,
});

const shape = { width: 24, height: 20, channels: 4, depth: 'u8' };

it('weights a picture by its alpha', async () => {
  const input = waves({ ...shape, alpha: true });
  const options = { sp: 3, sr: 50, maxIter: 1000 };
  expectClose(await download(meanShiftFiltering(upload(input), options)), reference(input, options).color);
});

it('never lets hidden colour bleed', async () => {
  const half = generate({ ...shape, alpha: true }, (x, _, c) => (x < 12 || c === 0 ? 255 : 0));
  const pixels = await read(meanShiftFiltering(upload(half), { sp: 3, sr: 500 }));
  expect(new Set(pixels.filter((_, index) => pixels[index | 3] > 0))).toEqual(new Set([255]));
});

it('keeps the largest sums exact', async () => {
  const square = { width: 129, height: 129, channels: 4, depth: 'u8', alpha: true };
  const input = generate(square, (x, y, c) => (x === 64 && y === 64 && c < 3 ? 0 : 255));
  const { color, position } = meanShiftProc(upload(input), { sp: 64, sr: 500 });
  const centre = { x: 64, y: 64, width: 1, height: 1 };
  expect([...(await read(crop(color, centre)))]).toEqual([254, 254, 254, 255]);
  expect([...(await read(crop(position, centre)))]).toEqual([64, 64]);
});

it('follows a long walk with the widest window', async () => {
  const ramp = generate({ ...shape, width: 400, height: 129 }, (x) => 255 * Math.sqrt(x / 400));
  const options = { sp: 64, sr: 200, maxIter: 20, epsilon: 0 };
  const corner = crop(meanShiftProc(upload(ramp), options).position, { x: 399, y: 0, width: 1, height: 1 });
  expect([...(await read(corner))]).toEqual(follow(ramp, 399, 0, options).slice(3));
});

it('computes both results once', () => {
  const { color, position } = meanShiftProc(upload(noise(shape)), { sp: 3, sr: 30 });
  expect(explain([color, position]).filter(({ steps }) => steps.includes('meanShiftProc'))).toHaveLength(1);
});

it('gives positions up to the last that i16 holds, and refuses more', async () => {
  const flat = upload(generate(shape, () => 77));
  const strip = (width) => resize(flat, { width, height: 1, interpolation: 'nearest' });
  const options = { sp: 0, sr: 9 };
  const positions = await read(meanShiftProc(strip(32768), options).position);
  expect([positions.at(-2), positions.at(-1)]).toEqual([32767, 0]);
  expect(() => meanShiftProc(strip(32769), options)).toThrow(failure('limit', /^meanShiftProc: .*32768/));
  expect(new Set(await read(meanShiftFiltering(strip(70000), { sp: 2, sr: 9 })))).toEqual(new Set([77]));
});

it('refuses a window past the limit', () => {
  expect(() => meanShiftFiltering(upload(noise(shape)), { sp: 65, sr: 9 })).toThrow(
    failure('limit', /sp .*64/),
  );
});
