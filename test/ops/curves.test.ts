import { expect, it } from 'vitest';
import { curves } from 'wgcv';
import { failure, generate, noise, random, upload } from '../support/host.ts';
import { apply, expectNeutral, mapColors, photoNoise, photoTolerance, unit } from '../support/photo.ts';
import { sweep } from '../support/sweep.ts';

// Unsorted. Its chords have slopes 2 and 2/3.
const rgb = [
  [1, 1],
  [0, 0],
  [0.25, 0.5],
];
function hermite(x) {
  const middle = 1 / (7 / 12 / 2 + 5 / 12 / (2 / 3));
  const [x0, width, y0, m0, m1] =
    x < 0.25 ? [0, 0.25, 0, 3 - middle / 2, middle] : [0.25, 0.75, 0.5, middle, 1 - middle / 2];
  const t = (unit(x) - x0) / width;
  return (
    y0 +
    0.5 * (3 * t ** 2 - 2 * t ** 3) +
    width * (m0 * (t ** 3 - 2 * t ** 2 + t) + m1 * (t ** 3 - t ** 2)) +
    x -
    unit(x)
  );
}
const g = [
  [0.2, 1],
  [0.7, 0],
];
const falling = (x) => 1 - unit((x - 0.2) / 0.5) - (x - unit(x));

sweep(curves, {
  cases: ({ channels }) => [channels === 1 ? { rgb } : { rgb, g }],
  input: photoNoise,
  reference: (input) => mapColors(input, (color) => color.map((v, c) => hermite(c === 1 ? falling(v) : v))),
  tolerance: photoTolerance,
});

it.each(['u8', 'f32'])('leaves %s alone on the diagonal, and compiles nothing for new points', (depth) =>
  expectNeutral(
    curves,
    {
      r: [
        [0, 0],
        [0.3, 0.3],
        [1, 1],
      ],
    },
    { rgb, g },
    depth,
  ),
);

it('passes through rising points and never falls', async () => {
  const next = random(2);
  const ramp = generate({ width: 4096, height: 1, channels: 1, depth: 'u16' }, (x) => x * 16);
  for (let count = 2; count < 20; count++) {
    const outs = Array.from({ length: count }, () => Math.floor(next() ** 3 * 65535)).toSorted(
      (a, b) => a - b,
    );
    const places = outs.map((_, n) => n * 200 + Math.floor(next() * 199));
    const points = outs.map((out, n) => [(places[n] * 16) / 65535, out / 65535]);
    const result = await apply(curves, ramp, { rgb: points });
    expect(places.map((x) => result[x])).toEqual(outs);
    expect(result.every((value, x) => x === 0 || value >= result[x - 1])).toBe(true);
  }
});

it('names what is wrong with a curve', () => {
  const image = upload(noise({ width: 1, height: 1, channels: 1, depth: 'u8' }));
  expect(() => curves(image, { rgb: [...rgb, [0.25, 1]] })).toThrow(
    failure('argument', /different, got 0.25/),
  );
  expect(() =>
    curves(image, {
      rgb: [
        [0, 0],
        [255, 255],
      ],
    }),
  ).toThrow(failure('argument', /rgb\[1\]\[0\].*up to 1/));
  expect(() => curves(image, { rgb: [[0, 0]] })).toThrow(failure('argument', /two or more/));
  expect(() => curves(image, { g })).toThrow(failure('argument', /use rgb/));
});
