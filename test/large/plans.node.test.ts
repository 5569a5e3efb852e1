import { describe, expect, it } from 'vitest';
import {
  add,
  blur,
  crop,
  cvtColor,
  dilate,
  equalizeHist,
  fill,
  flip,
  gaussianBlur,
  getRotationMatrix2D,
  GpuImage,
  bilateralFilter,
  resize,
  unsharpMask,
  warpAffine,
  warpPerspective,
} from 'wgcv';
import { ops } from 'wgcv/registry';
import { pixelBytes } from '../../src/core/format.ts';
import { MAX_KERNEL_SIZE, MAX_RECIPE_DEPTH, MAX_SIDE } from '../../src/core/limits.ts';
import { MAX_COST } from '../../src/plan/commands.ts';
import { context } from '../support/context.ts';
import { failure } from '../support/host.ts';
import { DEFAULT_BUDGET, DEFAULT_LIMITS, HUNDRED_MP, MIB, planOn, repeat } from '../support/planning.ts';

const PICTURE = { ...HUNDRED_MP, alpha: true };
const PIXELS = HUNDRED_MP.width * HUNDRED_MP.height;
const WHOLE_OPS = ['canny', 'regionGrow', 'connectedComponents', 'connectedComponentsWithStats', 'colorMask'];
/** These hold several floats for each pixel, so the defaults stop short of 100 MP. Each has a size that it reaches. */
const HEAVY_OPS = {
  dft: { width: 8064, height: 6048 },
  phaseCorrelate: { width: 6000, height: 4000 },
  calcOpticalFlowFarneback: { width: 8064, height: 6048 },
  backgroundMOG2: { width: 2560, height: 1440 },
};
/** A pyramid's finest levels are too large to hold, so they are made again for each step that reads them. */
const PYRAMID_GROWTH = { mergeMertens: 2, orb: 1.5 };

const soften = (image) => gaussianBlur(image, { ksize: 5 });
const turn =
  (angle, options = {}) =>
  (image) => {
    const center = { x: image.width / 2, y: image.height / 2 };
    return warpAffine(image, { matrix: getRotationMatrix2D({ center, angle, scale: 1 }), ...options });
  };

/** Plans within the default budget and limits, and gives the work relative to an image of 1/16 the size. */
async function expectPlans(shape, call, options = {}) {
  const planned = await planOn(shape, call, options);
  expect(planned.dearest).toBeLessThanOrEqual(MAX_COST);
  expect(planned.largestBinding).toBeLessThanOrEqual(DEFAULT_LIMITS.maxStorageBufferBindingSize);
  const small = await planOn({ ...shape, width: shape.width / 4, height: shape.height / 4 }, call);
  return { ...planned, growth: planned.work / (16 * small.work || 1) };
}

describe('every op at 100 MP', () => {
  it.each(Object.values(ops).map((op) => [op.name, op] as const))('%s', async (name, op) => {
    const channels = op.channels.includes(4) ? 4 : op.channels[0];
    const depth = op.depths.includes('u8') ? 'u8' : op.depths[0];
    const call = (image) => op.call(...op.example(image));
    for (const alpha of channels === 4 ? [false, true] : [false]) {
      const shape = { ...HUNDRED_MP, channels, depth, alpha };
      if (WHOLE_OPS.includes(name)) {
        const error = await planOn(shape, call).catch((reason) => reason);
        expect(error).toEqual(failure('limit', /would work/));
        const [width, height] = /about (\d+) × (\d+)/.exec(error.message)!.slice(1).map(Number);
        await planOn({ ...shape, width, height }, call);
        continue;
      }
      if (name in HEAVY_OPS) {
        await expect(planOn(shape, call)).rejects.toThrow(/memoryBudget|would work|at most/);
        await expectPlans({ ...shape, ...HEAVY_OPS[name] }, call);
        continue;
      }

      // Where the source and the results alone fill the default budget, it takes a larger one.
      let needed = 0;
      const sized = (image) => {
        const result: any = call(image);
        const images = [image, result, ...Object.values(result)].filter((item) => item instanceof GpuImage);
        needed = images.reduce((sum, item) => sum + item.width * item.height * pixelBytes(item), 0);
        return result;
      };
      await planOn(shape, sized, { memoryBudget: 2 ** 36 });
      const options = needed > DEFAULT_BUDGET ? { memoryBudget: Math.ceil(needed * 1.05) + 256 * MIB } : {};
      if (needed > DEFAULT_BUDGET) await expect(planOn(shape, call)).rejects.toThrow(failure('memory'));
      const { growth, workingBytes } = await expectPlans(shape, call, options);
      expect(growth).toBeLessThan(PYRAMID_GROWTH[name] ?? 1.1);
      expect(workingBytes).toBeLessThan(320 * MIB);
    }
  });
});

const wrapped = (options) => (image) => gaussianBlur(image, { ...options, border: 'wrap' });
/** Each with the most work that it may take, as a multiple of linear growth. */
const CHAINS: [string, number, (image) => unknown][] = [
  ['100 per-pixel ops', 1.01, repeat(100, (image) => add(image, 1))],
  ['20 blurs', 1.05, repeat(20, soften)],
  ['200 blurs', 1.25, repeat(200, soften)],
  ['60 wide blurs', 1.6, repeat(60, (image) => gaussianBlur(image, { sigma: 10 }))],
  ['20 unsharp masks', 1.3, repeat(20, (image) => unsharpMask(image, { sigma: 2, amount: 1 }))],
  ['10 equalisations', 1.5, repeat(10, (image) => equalizeHist(soften(image)))],
  ['20 wrapped blurs', 1.05, repeat(20, wrapped({ ksize: 5 }))],
  ['3 wide wrapped blurs', 1.5, repeat(3, wrapped({ sigma: 10 }))],
  ['451 taps', 1.1, (image) => gaussianBlur(image, { ksize: 451 })],
  ['the widest box', 7, (image) => blur(image, { ksize: MAX_KERNEL_SIZE })],
  ['a wide dilation', 1.1, (image) => dilate(image, { ksize: 1001 })],
  [
    'a bilateral filter of 51',
    1.01,
    (image) => bilateralFilter(image, { d: 51, sigmaColor: 30, sigmaSpace: 9 }),
  ],
  ['45 degrees between blurs', 1.3, (image) => soften(turn(45)(soften(image)))],
  ['20 turns', 3, repeat(20, turn(10))],
  [
    'a perspective past the horizon',
    1.5,
    (image) =>
      warpPerspective(soften(image), {
        matrix: [1, 0, 0, 0, 1, 0, -1 / image.width, -1 / image.height, 1],
        inverse: true,
      }),
  ],
  [
    'an image and its mirror image',
    1.1,
    (image) => soften(image).pipe((soft) => add(soft, flip(soft, { axis: 'both' }))),
  ],
  ['a shrink to one pixel', 1.05, (image) => resize(soften(image), { width: 1 })],
  [
    'an area shrink to 16 pixels',
    1.05,
    (image) => resize(soften(image), { width: 16, interpolation: 'area' }),
  ],
];

it.each(CHAINS)('plans %s at 100 MP in a bounded working set', async (_, most, chain) => {
  const { growth, workingBytes } = await expectPlans(PICTURE, chain);
  expect(growth).toBeLessThan(most);
  expect(workingBytes).toBeLessThan(320 * MIB);
});

it('keeps to the default budget where one binding holds 100 MP', async () => {
  for (const chain of [repeat(200, soften), repeat(20, wrapped({ ksize: 5 }))]) {
    expect((await planOn(PICTURE, chain, {}, 2 ** 30)).workingBytes).toBeLessThan(256 * MIB);
  }
});

it('says beforehand when a chain needs two whole images beside its source', async () => {
  const chain = repeat(20, turn(45));
  await expect(planOn(PICTURE, chain)).rejects.toThrow(failure('memory'));
  await expectPlans(PICTURE, chain, { memoryBudget: 2 * DEFAULT_BUDGET });
});

it.each([
  { width: 4000, height: 3000, depth: 'f32' },
  { width: 8064, height: 6048 },
  { width: 4096, height: 4096 },
  { width: 20000, height: 64 },
])('plans chains on $width × $height', async (shape) => {
  for (const chain of [
    repeat(20, soften),
    repeat(3, wrapped({ ksize: 5 })),
    (image) => soften(turn(45)(image)),
  ]) {
    expect((await expectPlans(shape, chain)).growth).toBeLessThan(1.3);
  }
});

it('gathers nothing for per-pixel ops, and only the seams for a filter', async () => {
  const inset = (image) => crop(image, { x: 5, y: 300, width: 12000, height: 7000 });
  for (const chain of [
    (image) => cvtColor(image, { from: 'rgba', to: 'gray' }),
    (image) => add(inset(image), 1),
  ]) {
    expect(await planOn(HUNDRED_MP, chain)).toMatchObject({ gathered: 0, workingBytes: 0 });
  }
  expect((await planOn(HUNDRED_MP, soften)).gathered).toBeLessThan(PIXELS / 100);
});

it('plans a 512 × 512 view of 48 MP like a 512 × 512 photo', async () => {
  const filtered = (image) => unsharpMask(gaussianBlur(add(image, 9), { sigma: 2 }), { sigma: 1, amount: 1 });
  const side = { width: 512, height: 512 };
  const photo = await planOn({ ...side, alpha: true }, filtered);
  // The second view lies across the seam between the source's bands.
  for (const y of [1000, 3900]) {
    const view = await planOn({ width: 8064, height: 6048, alpha: true }, (image) =>
      crop(filtered(image), { x: 3001, y, ...side }),
    );
    expect(view.work / photo.work).toBeLessThan(1.1);
    expect(view.gathered).toBeLessThan(1.2 * 512 * 512);
  }
});

it('refuses sizes, kernels and depths past the limits during the call', () => {
  const filled = (width, height) => fill(context, { width, height, channels: 1, depth: 'u16', value: 0 });
  expect(() => filled(50000, 50000)).toThrow(failure('limit'));
  expect(() => filled(MAX_SIDE + 1, 1)).toThrow(failure('limit'));
  expect(() => gaussianBlur(filled(9, 9), { ksize: MAX_KERNEL_SIZE + 2 })).toThrow(failure('limit'));
  expect(() => gaussianBlur(filled(9, 9), { sigma: 1e6 })).toThrow(failure('limit'));
  expect(() => repeat(MAX_RECIPE_DEPTH + 1, (image) => flip(image, { axis: 'both' }))(filled(9, 9))).toThrow(
    failure('limit', /keep/),
  );
});
