import { expect, it } from 'vitest';
import { autoLevels } from 'wgcv';
import { generate, infoOf, noise, picture } from '../support/host.ts';
import { apply, mapColors, unit } from '../support/photo.ts';
import { sweep } from '../support/sweep.ts';

function reference(input, { clip }) {
  const { data, channels, depth } = input;
  const bounds = Array.from({ length: Math.min(channels, 3) }, (_, c) => {
    const sorted = data.filter((_value, n) => n % channels === c).toSorted();
    const clipped = Math.floor(sorted.length * clip);
    return [sorted[clipped], sorted.at(-1 - clipped)].map((value) => value / infoOf(depth).white);
  });
  if (bounds.every(([low, high]) => low === high)) return input;
  const [black, white] = [Math.min(...bounds.flat()), Math.max(...bounds.flat())];
  return mapColors(input, (color) => color.map((v) => unit((v - black) / (white - black))));
}

sweep(autoLevels, {
  cases: [{ clip: 1 / 64 }],
  input: (shape) => noise(shape, 1, [0.1 * infoOf(shape.depth).white, 0.4 * infoOf(shape.depth).white]),
  reference,
  // Deeper images find their bounds to one bin in 256 of the range.
  tolerance: ({ depth }) => (depth === 'u8' ? { within: 1 } : { ofPeak: 1.1 / 256 }),
});

it('ignores transparent pixels', async () => {
  const host = picture([
    [
      [0, 255, 0, 0],
      [50, 50, 70, 1],
      [101, 90, 60, 255],
    ],
  ]);
  expect(await apply(autoLevels, host)).toEqual([0, 255, 0, 0, 0, 0, 100, 1, 255, 200, 50, 255]);
});

it.each([
  [
    'flat',
    [
      [200, 100, 50, 255],
      [200, 100, 50, 255],
    ],
  ],
  [
    'invisible',
    [
      [20, 30, 40, 0],
      [90, 80, 70, 0],
    ],
  ],
  [
    'full-range',
    [
      [0, 30, 40, 255],
      [90, 255, 70, 255],
    ],
  ],
])('leaves a %s picture alone', async (_, row) => {
  expect(await apply(autoLevels, picture([row]))).toEqual(row.flat());
});

it('stretches a narrow u16 range exactly', async () => {
  const host = generate({ width: 4, height: 1, channels: 1, depth: 'u16' }, (x) => 1030 + 10 * x);
  expect(await apply(autoLevels, host)).toEqual([0, 21845, 43690, 65535]);
});
