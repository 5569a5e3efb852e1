import { expect, it } from 'vitest';
import { bitwiseNot, findContours } from 'wgcv';
import { tiled } from '../support/context.ts';
import { upload, uploadFramed } from '../support/host.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { cvContours, maskOf, rings, speckle } from '../support/shapes.ts';

const CASES = [{}, { method: 'none' }, { mode: 'list' }, { mode: 'list', method: 'none' }] as const;

async function expectOpenCv(host, label = '') {
  const { owner, image } = uploadFramed(host);
  const found = CASES.map((options) => findContours(image, options));
  owner.dispose();
  for (const [index, contours] of (await Promise.all(found)).entries()) {
    const [actual, expected] = [contours, cvContours(host, CASES[index])].map((all) => JSON.stringify(all));
    expect(actual, `${label} ${JSON.stringify(CASES[index])}`).toBe(expected);
  }
}

it('gives OpenCV’s points and order on speckle of every density', async () => {
  const widths = [1, 2, 31, 32, 33, 64, 97];
  for (let seed = 0; seed < (FULL_MATRIX ? 63 : 9); seed++)
    await expectOpenCv(
      speckle(widths[seed % 7], 1 + ((seed * 5) % 41), ((seed % 9) + 1) / 10, seed),
      `${seed}`,
    );
});

it('gives OpenCV’s points and order on nested shapes', async () => {
  for (const seed of [1, 2, 3]) await expectOpenCv(rings(150, 131, 14, seed), `${seed}`);
  const fromEdge = (x, y) => Math.min(x, y, 63 - x, 40 - y);
  await expectOpenCv(maskOf(64, 41, (x, y) => fromEdge(x, y) % 2 === 0));
  await expectOpenCv(maskOf(64, 41, (x, y) => (x + y) % 2));
});

it('finds nothing in a blank mask and the frame of a full one, moved by the offset', async () => {
  const blank = upload(maskOf(64, 5, () => false));
  expect(await findContours(blank, { mode: 'list' })).toEqual([]);
  expect(await findContours(bitwiseNot(blank), { offset: { x: 10, y: -1 } })).toEqual([
    [
      { x: 10, y: -1 },
      { x: 10, y: 3 },
      { x: 73, y: 3 },
      { x: 73, y: -1 },
    ],
  ]);
  blank.dispose();
});

it('gives the same in tiles, from a stored mask or a recipe', async () => {
  const host = rings(517, 300, 8);
  const { owner, image } = uploadFramed(host, tiled);
  const expected = cvContours(host, { mode: 'list' });
  for (const mask of [image, bitwiseNot(bitwiseNot(image))])
    expect(await findContours(mask, { mode: 'list' })).toEqual(expected);
  owner.dispose();
});
