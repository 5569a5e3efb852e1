import { describe, expect, it } from 'vitest';
import { crop, read, stereoBM } from 'wgcv';
import { download, expectClose, failure, generate, noise, upload, type Host } from '../support/host.ts';
import { cropHost } from '../support/mat.ts';
import { sweep } from '../support/sweep.ts';

const GREY = { depth: 'u8', channels: 1 };
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function prefiltered(image: Host, cap: number) {
  const { data, width, height } = image;
  const across = (x, y) => {
    const row = width * (y < height ? Math.abs(y) : height - 2);
    return data[row + x + 1] - data[row + x - 1];
  };
  return generate(image, (x, y) => {
    if (x === 0 || x === width - 1 || (height % 2 === 1 && y === height - 1)) return cap;
    return clamp(across(x, y - 1) + 2 * across(x, y) + across(x, y + 1), -cap, cap) + cap;
  }).data;
}

/** A function that sums `value` over the block round a pixel whose rows are all inside the image. */
function blockSums({ width, height }: Host, reach: number, value: (x: number, y: number) => number) {
  const side = 2 * reach + 1;
  const pitch = width + side;
  const sums = new Int32Array(pitch * (height + 1));
  for (let y = 0; y < height; y++) {
    for (let column = 1, row = 0; column < pitch; column++) {
      row += value(column - 1 - reach, y);
      sums[(y + 1) * pitch + column] = sums[y * pitch + column] + row;
    }
  }
  return (x, y) => {
    const [top, bottom] = [(y - reach) * pitch + x, (y + reach + 1) * pitch + x];
    return sums[bottom + side] - sums[bottom] - sums[top + side] + sums[top];
  };
}

/** OpenCV's StereoBM, which opencv.js lacks. */
function reference(leftImage: Host, options, rightImage: Host): Host {
  const { numDisparities: count = 64, blockSize = 21, minDisparity = 0 } = options;
  const { preFilterCap: cap = 31, textureThreshold = 10, uniquenessRatio = 15 } = options;
  const { width, height } = leftImage;
  const [left, right] = [prefiltered(leftImage, cap), prefiltered(rightImage, cap)];
  const reach = blockSize >> 1;
  const largest = minDisparity + count - 1;
  const unmatched = 16 * (minDisparity - 1);
  const own = (x, y) => left[y * width + clamp(x, 0, width - 1)];
  const texture = blockSums(leftImage, reach, (x, y) => Math.abs(own(x, y) - cap));
  const candidates = Array.from({ length: count }, (_, n) =>
    blockSums(leftImage, reach, (x, y) =>
      Math.abs(own(x, y) - right[y * width + clamp(x - largest, 0, width - count) + n]),
    ),
  );
  return generate({ ...leftImage, depth: 'i16' }, (x, y) => {
    const fits = x >= Math.max(largest, 0) + reach && x < width - reach && y >= reach && y < height - reach;
    if (!fits || width < count || x >= width + minDisparity || texture(x, y) < textureThreshold)
      return unmatched;
    const costs = candidates.map((cost) => cost(x, y));
    const least = Math.min(...costs);
    const winner = costs.indexOf(least);
    const margin = least + Math.trunc((least * uniquenessRatio) / 100);
    if (uniquenessRatio > 0 && costs.some((cost, n) => Math.abs(n - winner) > 1 && cost <= margin))
      return unmatched;
    const [before, after] = [costs[Math.abs(winner - 1)], costs[winner + 1] ?? costs[winner - 1]];
    const divisor = before + after - 2 * least + Math.abs(after - before);
    return (256 * (largest - winner) + (divisor && Math.trunc((256 * (after - before)) / divisor)) + 15) >> 4;
  });
}

/** Noise, with patches that are flat, faint or striped, so that each test rejects some pixels. */
function scene(shape): Host {
  const { data } = noise(shape);
  return generate(shape, (x, y) => {
    const value = data[y * shape.width + x];
    return [value, value >> 6, value >> 3, 90, x % 6 < 3 ? 40 : 50][(Math.floor(x / 45) + (y >> 5)) % 5];
  });
}

/** The scene moved left by `shift(x, y)`, which may be a fraction. */
function seenFromRight(left: Host, shift: (x: number, y: number) => number): Host {
  const value = (x, y) => left.data[y * left.width + clamp(x, 0, left.width - 1)];
  return generate(left, (x, y) => {
    const from = x + shift(x, y);
    const whole = Math.floor(from);
    return Math.round(value(whole, y) + (from - whole) * (value(whole + 1, y) - value(whole, y)));
  });
}

sweep(stereoBM, {
  cases: [
    {},
    { numDisparities: 16, blockSize: 5, uniquenessRatio: 0, textureThreshold: 0, minDisparity: 3 },
    { numDisparities: 32, blockSize: 35, preFilterCap: 63, textureThreshold: 4000, minDisparity: -20 },
    { numDisparities: 16, blockSize: 33, preFilterCap: 5, uniquenessRatio: 40, minDisparity: -18 },
  ],
  sizes: [
    [171, 47],
    [1, 1],
    [15, 40],
    [130, 24],
  ],
  input: scene,
  args: (left, { minDisparity = 0 }) => [
    seenFromRight(left, (x, y) => minDisparity + ((x / 20 + y / 9) % 17)),
  ],
  reference,
});

describe('stereoBM', () => {
  it('finds a shift, and marks the margins where it cannot look', async () => {
    const left = noise({ ...GREY, width: 120, height: 30 });
    const a = upload(left);
    const b = upload(seenFromRight(left, () => 11));
    const found = await download(stereoBM(a, b, { numDisparities: 32, blockSize: 9 }));
    const expected = generate(found, (x, y) => (x >= 35 && x < 116 && y >= 4 && y < 26 ? 11 * 16 : -16));
    expectClose(found, expected, { within: 2 });
  });

  it('holds the costs of the largest block, and computes a part as it does the whole', async () => {
    const left = noise({ ...GREY, width: 300, height: 262 });
    const right = noise(left, 2);
    const options = { numDisparities: 16, blockSize: 255, preFilterCap: 63, uniquenessRatio: 0 };
    const part = { x: 139, y: 125, width: 37, height: 12 };
    const a = upload(left);
    const b = upload(right);
    const expected = cropHost(reference(left, options, right), part.x, part.y, part.width, part.height);
    expect(Math.max(...expected.data)).toBeGreaterThan(0);
    expectClose(await download(crop(stereoBM(a, b, options), part)), expected);
  });

  it('matches nothing in a blank pair', async () => {
    const blank = upload(generate({ ...GREY, width: 100, height: 30 }, () => 128));
    expect(new Set(await read(stereoBM(blank, blank)))).toEqual(new Set([-16]));
  });

  it('refuses images of two sizes, and numbers that OpenCV refuses', () => {
    const a = upload(noise({ ...GREY, width: 40, height: 30 }));
    const b = upload(noise({ ...GREY, width: 41, height: 30 }));
    expect(() => stereoBM(a, b)).toThrow(failure('argument', /^stereoBM: right .* same size/));
    expect(() => stereoBM(a, a, { numDisparities: 24 })).toThrow(failure('argument', /multiple of 16/));
    expect(() => stereoBM(a, a, { blockSize: 8 })).toThrow(failure('argument', /odd/));
    expect(() => stereoBM(a, a, { numDisparities: 2048 })).toThrow(failure('limit'));
  });
});
