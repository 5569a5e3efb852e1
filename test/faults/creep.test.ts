import { expect, it } from 'vitest';
import { convertTo, crop, gaussianBlur, keep, read, resize } from 'wgcv';
import { expectNothingHeld, testContext } from '../support/faults.ts';
import { failure, noise, upload } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { input, using } from './calls.ts';

const blur = (image) => gaussianBlur(image, { ksize: 3 });

/** After the first `warm` rounds, the rest must make no buffer and no pipeline. */
async function expectSteady(context, rounds, warm, round) {
  for (let index = 0; index < warm; index++) await round(index);
  const { liveBytes, pooledBytes, buffersCreated, pipelines } = context.stats();
  for (let index = warm; index < rounds; index++) await round(index);
  expect(context.stats()).toMatchObject({ liveBytes, pooledBytes, buffersCreated, pipelines });
}

const scaled = (rounds) => (FULL_MATRIX ? rounds : rounds / 10);

it('holds steady over rounds of upload, blur, read and dispose, one of which throws', async () => {
  const context = await testContext();
  await expectSteady(context, scaled(1000), 1, async (index) => {
    const image = upload(input, context);
    if (index === 50) expect(() => gaussianBlur(image, { ksize: 4 })).toThrow(failure('argument'));
    await using(image, () => read(blur(image)));
  });
  await expectNothingHeld(context);
});

it('holds steady over 500 crop sizes', async () => {
  const context = await testContext();
  const image = upload(noise({ ...input, width: 25, height: 20 }), context);
  await expectSteady(context, 500, 40, (index) =>
    read(crop(image, { x: 0, y: 0, width: 25 - Math.floor(index / 20), height: 1 + (index % 20) })),
  );
});

it('holds steady over slider values', async () => {
  const context = await testContext();
  const image = upload(input, context);
  await expectSteady(context, scaled(2000), 1, (index) =>
    read(convertTo(image, { scale: 1.01 + index / 999 })),
  );
});

it('ends a soak of changing sizes at its starting memory', async () => {
  const context = await testContext();
  const sources = Array.from({ length: 10 }, (_, n) =>
    noise({ ...input, width: 9 + 7 * n, height: 40 - 3 * n }),
  );
  // Each round has ten frames, which are in flight together.
  await expectSteady(context, scaled(10_000) / 10, 40, (round) =>
    Promise.all(
      sources.map((source) =>
        using(upload(source, context), (image) =>
          using(keep(resize(image, { width: 5 + (round % 37), height: 7, interpolation: 'nearest' })), read),
        ),
      ),
    ),
  );
  await expectNothingHeld(context);
});

it('does not let sizes that have gone out of use fill the budget', async () => {
  const memoryBudget = 2 ** 24;
  const context = await testContext({ memoryBudget });
  const { pool } = context.engine;
  for (let bytes = 2 ** 16; bytes <= 2 ** 21; bytes += 2 ** 13) pool.release(pool.acquire(bytes));
  expect(context.stats().peakBytes).toBeLessThanOrEqual(memoryBudget / 4);
});
