import { expect, it } from 'vitest';
import * as wgcv from 'wgcv';
import { MAX_COST } from '../../src/plan/commands.ts';
import { WORKING_SET_BYTES } from '../../src/plan/plan.ts';
import { diceOf } from '../properties/moves.ts';
import { DEFAULT_LIMITS, HUNDRED_MP, planOn, repeat } from '../support/planning.ts';

// To search further: VITE_SEED=7 VITE_RUNS=2000 npx vitest run --project node test/large/edits
const { VITE_SEED = 1, VITE_RUNS = 60 } = import.meta.env;
const { adjust, composite, crop, fill, gaussianBlur, paste, unsharpMask, warpPerspective } = wgcv as any;

const PHOTOS = {
  12: { width: 4000, height: 3000, alpha: true },
  24: { width: 6000, height: 4000, alpha: true },
  48: { width: 8064, height: 6048, alpha: true },
  100: { ...HUNDRED_MP, alpha: true },
};
const pixelsOf = ({ width, height }) => width * height;

async function expectBounded(shape, edit, label = '') {
  const planned = await planOn(shape, edit).catch((error) => expect.fail(`${label}: ${error.stack}`));
  expect(planned.dearest, label).toBeLessThanOrEqual(MAX_COST);
  expect(planned.largestBinding, label).toBeLessThanOrEqual(DEFAULT_LIMITS.maxStorageBufferBindingSize);
  expect(planned.workingBytes, label).toBeLessThanOrEqual(WORKING_SET_BYTES);
  return planned;
}

function cloned(image, dice, side = 40) {
  const place = () => ({ x: dice.int(0, image.width - side), y: dice.int(0, image.height - side) });
  return paste(image, crop(image, { ...place(), width: side, height: side }), place());
}

const keystone = (image, options = {}) =>
  warpPerspective(image, { matrix: [1, 0.02, 0, 0, 1.03, 0, 0, 0.04 / image.height, 1], ...options });

const horizon = (image, options) =>
  warpPerspective(image, {
    matrix: [1, 0, 0, 0, 1, 0, -0.2 / image.width, -1.6 / image.height, 1],
    inverse: true,
    ...options,
  });

it.each([48, 100])('clones a patch to any place on %i MP', async (size) => {
  for (let seed = 0; seed < 100; seed++) {
    const stamp = (image) => cloned(adjust(image, { exposure: 0.3 }), diceOf(seed));
    const { written } = await expectBounded(PHOTOS[size], stamp, `seed ${seed}`);
    expect(written).toBeLessThan(1.01 * pixelsOf(PHOTOS[size]));
    await expectBounded(
      PHOTOS[size],
      (image) => gaussianBlur(stamp(image), { sigma: 1 }),
      `blurred, seed ${seed}`,
    );
  }
});

it.each([
  ['200 unsharp masks', repeat(200, (image) => unsharpMask(image, { sigma: 2 }))],
  ['a keystone and a blur of sigma 200', (image) => gaussianBlur(keystone(image), { sigma: 200 })],
  ['a keystone and an unsharp mask of sigma 200', (image) => unsharpMask(keystone(image), { sigma: 200 })],
])('plans %s on 48 MP within the working set', async (_, edit) => {
  const { work } = await expectBounded(PHOTOS[48], edit);
  const untiled = await planOn({ ...PHOTOS[48], width: 8064 / 4, height: 6048 / 4 }, edit);
  expect(work / (16 * untiled.work)).toBeLessThan(1.6);
});

it.each(['replicate', 'reflect', 'reflect101', 'wrap'])(
  'tiles a horizon under a %s border',
  async (border) => {
    for (const size of [48, 100]) {
      const { written } = await expectBounded(PHOTOS[size], (image) => horizon(image, { border }));
      expect(written).toBe(pixelsOf(PHOTOS[size]));
    }
    await expectBounded(PHOTOS[48], (image) => horizon(adjust(image, { exposure: 1 }), { border }));
  },
);

it.each(['paste', 'composite', 'clone'])('writes one copy and the area of 2000 dabs: %s', async (how) => {
  const dice = diceOf(5);
  const dab = (image) => {
    if (how === 'clone') return cloned(image, dice, 16);
    const patch = fill(image.context, { width: 16, height: 16, channels: 4, alpha: true, value: 9 });
    return (how === 'paste' ? paste : composite)(image, patch, {
      x: dice.int(0, 3984),
      y: dice.int(0, 2984),
    });
  };
  const { written, workingBytes } = await expectBounded(PHOTOS[12], repeat(2000, dab));
  // A dab is made or copied, and then written from the start of its first run.
  expect(written).toBeLessThanOrEqual(pixelsOf(PHOTOS[12]) + 2000 * (16 + 32) * 16);
  expect(workingBytes).toBeLessThan(2 ** 20);
});

/** What people do to a photo. Each keeps it RGBA8, and no larger. */
const EDITS = {
  adjust: (image, dice) => adjust(image, { exposure: dice.real(-1, 1), shadows: 0.3 }),
  sharpen: (image, dice) => unsharpMask(image, { sigma: dice.pick(0.8, 2, 10, 40) }),
  blur: (image, dice) =>
    gaussianBlur(image, { sigma: dice.pick(1, 5, 30, 200), border: dice.pick('reflect101', 'replicate') }),
  denoise: (image) => wgcv.bilateralFilter(image, { d: 9, sigmaColor: 30, sigmaSpace: 3 }),
  median: (image) => wgcv.medianBlur(image, { ksize: 3 }),
  vignette: (image) => wgcv.vignette(image, { amount: -0.4 }),
  clahe: (image) => wgcv.clahe(image, { clipLimit: 2 }),
  autoLevels: (image) => wgcv.autoLevels(image),
  crop: (image, dice) => crop(image, dice.rectIn(image, 0.7)),
  shrink: (image, dice) => wgcv.resize(image, { scale: dice.real(0.3, 0.95) }),
  straighten: (image, dice) => {
    const center = { x: image.width / 2, y: image.height / 2 };
    return wgcv.warpAffine(image, { matrix: wgcv.getRotationMatrix2D({ center, angle: dice.real(-8, 8) }) });
  },
  keystone: (image, dice) => keystone(image, { border: dice.pick('constant', 'replicate') }),
  flip: (image, dice) => wgcv.flip(image, { axis: dice.pick('horizontal', 'vertical') }),
  turn: (image, dice) => wgcv.rotate(image, { degrees: dice.pick(90, 180, 270) }),
  clone: (image, dice) =>
    cloned(image, dice, Math.min(dice.pick(16, 40, 300, 2000), image.width, image.height)),
  glow: (image, dice) =>
    composite(image, gaussianBlur(image, { sigma: dice.pick(3, 20) }), { mode: 'screen', opacity: 0.3 }),
};

it('plans random edits of 24 to 100 MP on default limits', async () => {
  for (let run = 0; run < Number(VITE_RUNS); run++) {
    const seed = 10_000 * Number(VITE_SEED) + run;
    const dice = diceOf(seed);
    const size = dice.pick(24, 48, 100);
    const names = Array.from({ length: dice.int(1, 10) }, () => dice.pick(...Object.keys(EDITS)));
    const edit = (source) => names.reduce((image, name) => EDITS[name](image, dice), source);
    await expectBounded(PHOTOS[size], edit, `seed ${seed}, ${size} MP: ${names.join(', ')}`);
  }
});
