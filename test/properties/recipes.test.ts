import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { crop, explain, keep } from 'wgcv';
import { pixelBytes } from '../../src/core/format.ts';
import { newContext, SMALL_BINDING, tiled } from '../support/context.ts';
import { download, expectClose, generate, infoOf, noise, upload, type Host } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { diceOf, MOVES, PER_PIXEL } from './moves.ts';

// To search further: VITE_SEED=7 VITE_RUNS=500 npx vitest run --project node test/properties/recipes
const { VITE_SEED = 1, VITE_RUNS = FULL_MATRIX ? 4 : 1 } = import.meta.env;

const seeds = fc.noShrink(fc.noBias(fc.nat()));
const formats = fc.oneof(
  fc.record({
    depth: fc.constantFrom('u8', 'u8', 'u16', 'f32'),
    channels: fc.constant(4),
    alpha: fc.constant(true),
  }),
  fc.record({
    depth: fc.constantFrom('u8', 'u8', 'i8', 'u16', 'i16', 'i32', 'f32'),
    channels: fc.constantFrom(1, 2, 3, 4),
  }),
);
const anySize = fc
  .record({
    format: formats,
    width: fc.integer({ min: 1, max: 90 }),
    height: fc.integer({ min: 1, max: 50 }),
  })
  .map(({ format, ...size }) => ({ ...format, ...size }));
/** Two or three bands of the small binding, from tall and thin to wide and flat. */
const severalBands = fc.tuple(formats, fc.integer({ min: 20, max: 500 })).map(([format, width]) => ({
  ...format,
  width,
  height: Math.ceil((2.2 * SMALL_BINDING) / pixelBytes(format as any) / width),
}));

/** Steps that read the latest image or, to make branches, one from further `back`. */
function recipes(shape, moves) {
  const step = fc.record({
    move: fc.constantFrom(...Object.keys(moves)),
    back: fc.constantFrom(0, 0, 0, 0, 1, 2),
    otherBack: fc.nat(4),
    seed: seeds,
  });
  return fc.record({
    shape,
    steps: fc.array(step, { minLength: 1, maxLength: 7, size: 'max' }),
    seed: seeds,
  });
}

/** Noise. A picture has opaque, clear and translucent patches. */
function sourceOf({ shape, seed }): Host {
  const { float, white } = infoOf(shape.depth);
  const host = noise(shape, seed, float ? [0, 1] : undefined);
  if (!shape.alpha) return host;
  return generate(shape, (x, y, channel) => {
    const value = host.data[(y * shape.width + x) * 4 + channel];
    return channel < 3 ? value : [white, value, white, 0][((x >> 4) + (y >> 4)) % 4];
  });
}

/** The last image, and each one that no step went on from. */
function build({ steps }, source, afterStep = (image) => image): any[] {
  const images = [source];
  const ends = new Set([source]);
  for (const { move, back, otherBack, seed } of steps) {
    const [image, other] = [back, otherBack].map((count) => images.at(-1 - (count % images.length)));
    const result = afterStep(MOVES[move](image, diceOf(seed), other));
    ends.delete(image);
    ends.add(result);
    images.push(result);
  }
  return [...ends];
}

/** Computes the images that `make` builds on the recipe's source, together and in a context of their own. */
async function compute(recipe, make = (source) => build(recipe, source), options: any = {}): Promise<Host[]> {
  const context = await newContext(options);
  try {
    const images = make(upload(sourceOf(recipe), context));
    const results = await Promise.all((keep(images) as any[]).map(download));
    expect(context.stats().peakBytes).toBeLessThanOrEqual(options.memoryBudget ?? Infinity);
    // By now every cache is filled.
    if (recipe.steps.some(({ move }) => move === 'cache') && !options.memoryBudget) {
      expectSame(await Promise.all(images.map(download)), results, 'from caches');
    }
    return results;
  } finally {
    context.dispose();
  }
}

function expectSame(actual: Host[], expected: Host[], label: string) {
  expect(actual).toHaveLength(expected.length);
  actual.forEach((result, index) => expectClose(result, expected[index], {}, `${label}, result ${index}`));
}

function partOf(host: Host, { x, y, width, height }): Host {
  const { data, channels } = host;
  return generate(
    { ...host, width, height },
    (column, row, channel) => data[((y + row) * host.width + x + column) * channels + channel],
  );
}

function property(title: string, arbitrary, check: (recipe: any) => Promise<void>, times = 1) {
  const seed = Number(VITE_SEED) * 1000 + title.length;
  it(title, () =>
    fc.assert(fc.asyncProperty(arbitrary, check), {
      seed,
      numRuns: times * Number(VITE_RUNS),
      unbiased: true,
      includeErrorInReport: true,
      endOnFailure: true,
    }),
  );
}

const IN_TILES = { limits: { maxStorageBufferBindingSize: SMALL_BINDING } };

describe('a random recipe gives the same bytes', () => {
  property('fused and unfused', recipes(anySize, MOVES), async (recipe) => {
    const unfused = await compute(recipe, (source) => build(recipe, source, keep));
    expectSame(await compute(recipe), unfused, 'fused');
  });

  property(
    'whole, in tiles, within a tight budget and cropped at the end',
    recipes(severalBands, MOVES),
    async (recipe) => {
      const whole = await compute(recipe);
      expectSame(await compute(recipe, undefined, IN_TILES), whole, 'tiled');

      const rects = whole.map((result) => diceOf(recipe.seed).rectIn(result));
      const parts = whole.map((result, index) => partOf(result, rects[index]));
      const cropped = (source) => build(recipe, source).map((image, index) => crop(image, rects[index]));
      expectSame(await compute(recipe, cropped), parts, 'cropped');
      expectSame(await compute(recipe, cropped, IN_TILES), parts, 'cropped and tiled');

      // The budget grows until the recipe is first accepted, which is when its tiles are smallest.
      const least = [sourceOf(recipe), ...whole].reduce((sum, { data }) => sum + data.byteLength, 0);
      let tight: Host[] | undefined;
      for (let memoryBudget = least; !tight; memoryBudget = Math.ceil(memoryBudget * 1.15)) {
        tight = await compute(recipe, undefined, { memoryBudget }).catch((error) => {
          if (error.code !== 'memory' || memoryBudget > 100 * least) throw error;
          return undefined;
        });
      }
      expectSame(tight, whole, 'tight budget');
    },
  );

  property(
    'per pixel: cropped first, cropped last and unfused',
    recipes(anySize, PER_PIXEL),
    async (recipe) => {
      const rect = diceOf(recipe.seed).rectIn(recipe.shape);
      const last = await compute(recipe, (source) => build(recipe, source).map((image) => crop(image, rect)));
      expectSame(await compute(recipe, (source) => build(recipe, crop(source, rect))), last, 'cropped first');
      expectSame(await compute(recipe, (source) => build(recipe, crop(source, rect), keep)), last, 'unfused');
    },
  );
});

// Planning compiles nothing, so it can try many more recipes.
describe('a random recipe is planned', () => {
  property(
    'within a small binding',
    recipes(severalBands, MOVES),
    async (recipe) => {
      const { shape } = recipe;
      const data = new (infoOf(shape.depth).array)(shape.width * shape.height * shape.channels);
      const source = upload({ ...shape, data }, tiled);
      const bindings = explain(build(recipe, source)).flatMap((pass) => pass.bindings);
      source.dispose();
      expect(bindings.filter((bytes) => bytes > SMALL_BINDING)).toEqual([]);
    },
    50,
  );
});
