import { expect, it } from 'vitest';
import { vignette } from 'wgcv';
import { generate } from '../support/host.ts';
import { apply, expectNeutral, mapColors, photoNoise, photoTolerance, unit } from '../support/photo.ts';
import { sweep } from '../support/sweep.ts';

sweep(vignette, {
  cases: ({ channels }) => [
    {
      amount: channels === 3 ? -0.6 : 0.8,
      midpoint: 0.5,
      feather: 0.6,
      roundness: 1,
      center: { x: 0.4, y: 0.6 },
    },
  ],
  input: photoNoise,
  reference: (input, { amount }) =>
    mapColors(input, (color, x, y) => {
      const { width, height } = input;
      const radius =
        (2 * Math.hypot(x + 0.5 - 0.4 * width, y + 0.5 - 0.6 * height)) / Math.hypot(width, height);
      const t = unit((radius - 0.2) / 0.6);
      const weight = amount * t * t * (3 - 2 * t);
      return color.map((v) => (amount > 0 ? v * (1 - weight) : v - weight * Math.max(1 - v, 0)));
    }),
  tolerance: photoTolerance,
});

it('changes nothing at 0, and compiles nothing on leaving it', () =>
  expectNeutral(vignette, { amount: 0 }, {}));

it('looks the same at a third of the size', async () => {
  const white = (width, height) => generate({ width, height, channels: 1, depth: 'f32' }, () => 1);
  const small = await apply(vignette, white(15, 9));
  const large = await apply(vignette, white(45, 27));
  small.forEach((value, n) =>
    expect(large[(Math.floor(n / 15) * 3 + 1) * 45 + (n % 15) * 3 + 1]).toBeCloseTo(value, 5),
  );
  expect(small[4 * 15 + 7]).toBe(1);
  expect(small[0]).toBeLessThan(0.7);
});
