import { expect, it } from 'vitest';
import {
  add,
  bitwiseNot,
  cache,
  crop,
  explain,
  gaussianBlur,
  keep,
  paste,
  read,
  warpPerspective,
} from 'wgcv';
import { diceOf } from '../properties/moves.ts';
import { context, tiled } from '../support/context.ts';
import { noise, upload } from '../support/host.ts';

const size = { width: 301, height: 190 };

/** Pastes, clones and filters at random. Some earlier versions are read again later. */
function retouch(source, seed, afterStep = (image) => image) {
  const dice = diceOf(seed);
  const versions = [afterStep(bitwiseNot(source))];
  for (let step = 0; step < 25; step++) {
    const from = dice.pick(
      source,
      versions.at(-1),
      versions.at(-1),
      versions.at(-dice.int(1, versions.length)),
    );
    const patch = crop(from, {
      x: dice.int(0, 260),
      y: dice.int(0, 150),
      width: dice.int(1, 40),
      height: dice.int(1, 40),
    });
    const place = { x: dice.int(-20, 310), y: dice.int(-20, 200) };
    versions.push(
      afterStep(paste(versions.at(-1), dice.pick(patch, patch, gaussianBlur(patch, { ksize: 3 })), place)),
    );
  }
  const last = versions.at(-1);
  return [last, crop(last, dice.rectIn(size)), add(last, versions[12]), gaussianBlur(last, { ksize: 5 })];
}

it.each([1, 3, 4])('updates %i channels in place as it would step by step', async (channels) => {
  const host = noise({ ...size, channels, depth: 'u8' });
  for (const seed of [1, 2]) {
    const expected = await read(retouch(upload(host), seed, keep));
    for (const on of [context, tiled]) {
      const results = retouch(upload(host, on), seed);
      for (const [index, result] of results.entries())
        expect((await read(result)).join()).toBe(expected[index].join());
    }
  }
});

it('writes only the dabs after the first copy, and never changes a source, a cache or another result', async () => {
  const host = noise({ ...size, channels: 4, depth: 'u8' });
  const source = upload(host);
  const dab = (image, x) => paste(image, crop(source, { width: 16, height: 16 }), { x, y: 50 });
  const [first, cached] = [dab(source, 32), cache(bitwiseNot(source))];
  expect(explain(dab(dab(first, 64), 96)).map(({ tile }) => tile.width)).toEqual([301, 16, 16]);
  const [alone, inverted] = [await read(first), await read(bitwiseNot(source))];
  const together = await read([first, dab(first, 64), dab(cached, 64)]);
  expect([together[0], await read(cached), await read(source)]).toEqual([alone, inverted, host.data]);
});

it.each(['replicate', 'reflect', 'wrap'] as const)(
  'warps a horizon from several bands under a %s border',
  async (border) => {
    const host = noise({ ...size, channels: 4, depth: 'u8' });
    const warped = (image) =>
      warpPerspective(image, { matrix: [1, 0, 0, 0, 1, 0, -0.001, -0.008, 1], inverse: true, border });
    const expected = await read(warped(upload(host)));
    expect(await read(warped(upload(host, tiled)))).toEqual(expected);
    expect(await read(warped(bitwiseNot(bitwiseNot(upload(host, tiled)))))).toEqual(expected);
  },
);
