import { describe, expect, it } from 'vitest';
import { crop, explain, read, regionGrow, threshold } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, infoOf, noise, random, upload } from '../support/host.ts';
import { sweep } from '../support/sweep.ts';

const grey = (width, height, slices = 1) => ({ width, height, slices, channels: 1, depth: 'u8' });

function floodFill(host, { seeds, min, max, connectivity = host.slices > 1 ? 6 : 8 }: any) {
  const { data, width, height, slices = 1 } = host;
  const steps = Array.from({ length: 27 }, (_, n) => [
    (n % 3) - 1,
    (Math.floor(n / 3) % 3) - 1,
    Math.floor(n / 9) - 1,
  ]).filter((step) => connectivity > 6 || step.filter(Boolean).length === 1);
  const mask = new Uint8Array(data.length);
  const stack: number[][] = [];
  const visit = (x, y, z) => {
    if (x < 0 || y < 0 || z < 0 || x >= width || y >= height || z >= slices) return;
    const index = (z * height + y) * width + x;
    if (mask[index] || !(data[index] >= min && data[index] <= max)) return;
    mask[index] = 255;
    stack.push([x, y, z]);
  };
  for (const { x, y, z = 0 } of seeds) visit(x, y, z);
  while (stack.length > 0) {
    const [x, y, z] = stack.pop()!;
    for (const step of steps) visit(x + step[0], y + step[1], z + step[2]);
  }
  return { ...host, depth: 'u8', data: mask };
}

function scatter({ width, height, slices = 1 }: any, length) {
  const next = random(5);
  const below = (size) => Math.floor(next() * size);
  return Array.from({ length }, () => ({ x: below(width), y: below(height), z: below(slices) }));
}

/** Checks against the flood fill, and gives the number of pixels grown. */
async function check(host, options, on = context) {
  const image = upload(host, on);
  const grown = await download(regionGrow(image, options));
  image.dispose();
  expectClose(
    grown,
    floodFill(host, options),
    {},
    `${options.min}…${options.max} by ${options.connectivity}`,
  );
  return grown.data.filter(Boolean).length;
}

/** A path one pixel wide through every other pixel. `choose` picks among the free steps. */
function carve(side, choose) {
  const host = generate(grey(side, side), () => 0);
  const trail = [[0, 0]];
  host.data[0] = 1;
  while (trail.length > 0) {
    const [x, y] = trail.at(-1)!;
    const free = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ].filter(
      ([dx, dy]) => x + 2 * dx >= 0 && x + 2 * dx < side && host.data[(y + 2 * dy) * side + x + 2 * dx] === 0,
    );
    if (free.length === 0) {
      trail.pop();
      continue;
    }
    const [dx, dy] = choose(free);
    for (const far of [1, 2]) host.data[(y + far * dy) * side + x + far * dx] = 1;
    trail.push([x + 2 * dx, y + 2 * dy]);
  }
  return host;
}

sweep(regionGrow, {
  whole: true,
  cases(input) {
    const { float, min, max } = infoOf(input.depth);
    const at = (share) => (float ? share * 400 - 100 : min + share * (max - min));
    const seeds = scatter(input, 12);
    return [
      { seeds, min: at(0.3), max: at(0.71) },
      { seeds, min: at(0.2), max: at(0.79), connectivity: 4 },
    ];
  },
  reference: floodFill,
});

describe('regionGrow', () => {
  const ones = { seeds: [{ x: 0, y: 0 }], min: 1, max: 1 };

  it.each([
    [6, 82],
    [26, 26],
    [undefined, 90],
  ])('grows in volumes with connectivity %s', async (connectivity, max) => {
    for (const shape of [grey(70, 13, 11), grey(33, 1, 40), grey(1, 9, 9)]) {
      const grown = await check(noise(shape), { seeds: scatter(shape, 60), min: 0, max, connectivity });
      expect(grown).toBeGreaterThan(0);
    }
  });

  it.each([4, 8])('follows a maze and a spiral to their ends with connectivity %i', async (connectivity) => {
    const next = random(3);
    let heading = '1,0';
    const maze = carve(511, (free) => free[Math.floor(next() * free.length)]);
    const spiral = carve(511, (free) => {
      const step = free.find((each) => each.join() === heading) ?? free[0];
      heading = step.join();
      return step;
    });
    for (const host of [maze, spiral]) {
      const options = { ...ones, seeds: [{ x: 254, y: 256 }], connectivity };
      expect(await check(host, options)).toBe(2 * 256 * 256 - 1);
    }
  });

  it.each([
    [1100, 1000],
    [1, 300_000],
    [300_000, 1],
  ])('fills %i × %i from its last pixel', async (width, height) => {
    const image = upload({ ...grey(width, height), data: new Uint8Array(width * height).fill(1) });
    const mask = await read(regionGrow(image, { ...ones, seeds: [{ x: width - 1, y: height - 1 }] }));
    image.dispose();
    expect(mask.every((value) => value === 255)).toBe(true);
  });

  it('follows a snake of 100 000 bends', async () => {
    const snake = generate(grey(200_001, 3), (x, y) => Number(x % 2 === 0 || y === (x & 2)));
    expect(await check(snake, { ...ones, seeds: [{ x: 200_000, y: 1 }], connectivity: 4 })).toBe(400_003);
  });

  it('crosses a checkerboard only by its corners', async () => {
    const board = generate(grey(96, 10), (x, y) => (x + y + 1) % 2);
    expect(await check(board, ones)).toBe(480);
    expect(await check(board, { ...ones, connectivity: 4 })).toBe(1);
  });

  it('takes four passes and one wait for 100 000 seeds, and grows nothing from none', async () => {
    const host = noise(grey(700, 500));
    const options = { seeds: scatter(host, 100_000), min: 0, max: 90 };
    const image = upload(host);
    expect(explain(regionGrow(image, options))).toHaveLength(4);
    await context.finish();
    const { waits } = context.stats();
    const grown = await download(regionGrow(image, options));
    expect(context.stats().waits - waits).toBe(1);
    image.dispose();
    expectClose(grown, floodFill(host, options));
    expect(await check(host, { ...options, seeds: [] })).toBe(0);
  });

  it.each([
    ['u8', [0, 1, 2, 254, 255]],
    ['i32', [-(2 ** 31), -1, 0, 2 ** 24, 2 ** 24 + 1, 2 ** 31 - 2, 2 ** 31 - 1]],
    ['f32', [-Infinity, -3e38, -0.1, -1e-45, -0, 0, 1e-45, 0.1, 0.7, 2 ** 24, Infinity, NaN]],
  ])('compares %s with its bounds exactly', async (depth, values) => {
    const host = generate({ ...grey(values.length, 1), depth }, (x) => values[x]);
    const seeds = values.map((_, x) => ({ x, y: 0 }));
    for (const bound of [...values.filter(Number.isFinite), 0.5, 255.5, 1e-60, -1e-60, 1e300, -1e300]) {
      await check(host, { seeds, min: bound, max: Infinity });
      await check(host, { seeds, min: -Infinity, max: bound });
    }
    expect(await check(host, { seeds, min: 2, max: 1 })).toBe(0);
  });

  it('blames the seeds, not the image, when they overfill a binding', async () => {
    const image = upload(noise(grey(4, 4)), tiled);
    const grown = regionGrow(image, { ...ones, seeds: scatter(image, 20_000) });
    await expect(read(grown)).rejects.toThrow(failure('limit', /arguments need a table of 80000 bytes/));
    image.dispose();
  });

  it('reads a recipe, and is cropped after it has grown', async () => {
    const host = noise(grey(67, 35));
    const seeds = [...scatter(host, 5), { x: 66, y: 34 }];
    const image = upload(host);
    const grown = regionGrow(threshold(image, { thresh: 125, type: 'binary-inv' }), {
      seeds,
      min: 130,
      max: 255,
    });
    const { data } = floodFill(host, { seeds, min: 0, max: 125 });
    const expected = generate(grey(20, 9), (x, y) => data[(y + 3) * 67 + x + 5]);
    expectClose(await download(crop(grown, { x: 5, y: 3, width: 20, height: 9 })), expected);
    image.dispose();
  });

  it.each([
    grey(400, 300),
    grey(3, 9000),
    grey(40_000, 2),
    grey(50, 40, 60),
    { ...grey(300, 300), depth: 'f32' },
  ])('names a size that works when $width × $height × $slices of $depth is too large', async (shape) => {
    const options = { ...ones, min: -100, max: 300 };
    const image = upload(noise(shape), tiled);
    const error: any = await read(regionGrow(image, options)).catch((thrown) => thrown);
    image.dispose();
    expect(error).toEqual(failure('limit', /^regionGrow: .*largest size/));
    const [width, height, slices = 1] = error.message.split('about ')[1].split(' × ').map(Number);
    const grown = await check(noise({ ...shape, width, height, slices }), options, tiled);
    expect(grown).toBe(width * height * slices);
    const larger = upload(
      noise({ ...shape, width: width + 1, height: height + 1, slices: slices + Number(slices > 1) }),
      tiled,
    );
    await expect(read(regionGrow(larger, options))).rejects.toThrow(failure('limit'));
    larger.dispose();
  });

  it.each([
    [{ seeds: [{ x: 4, y: 0 }] }, /seeds\[0\]\.x .* 0 to 3, got 4/],
    [{ seeds: [{ x: 0, y: -1 }] }, /seeds\[0\]\.y/],
    [{ seeds: [{ x: 0, y: 0, z: 1 }] }, /seeds\[0\]\.z/],
    [{ seeds: [{ x: 0.5, y: 0 }] }, /whole number/],
    [{ seeds: [null] }, /seeds\[0\]/],
    [{ seeds: { x: 0, y: 0 } }, /array of points/],
    [{ min: NaN }, /min must be/],
    [{ connectivity: 6 }, /4 or 8 in a 2D image/],
  ])('refuses %j', (bad: any, message) => {
    const image = upload(noise(grey(4, 4)));
    expect(() => regionGrow(image, { ...ones, ...bad })).toThrow(failure('argument', message));
    image.dispose();
  });
});
