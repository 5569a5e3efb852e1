import { expect, it } from 'vitest';
import { matchTemplate, read } from 'wgcv';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';
import { cropHost, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const reference = (input, { method, normed }: any, template) =>
  opencv([input, template], (dst, src, patch) =>
    cv.matchTemplate(src, patch, dst, cv[`TM_${method.toUpperCase()}${normed ? '_NORMED' : ''}`]),
  );
const match = (input, template, options) => download(matchTemplate(upload(input), upload(template), options));
const tolerance = { ofPeak: 1e-4 };
const args = (input) => [
  noise({ ...input, width: Math.min(input.width, 9), height: Math.min(input.height, 6) }, 5),
];
const best = { method: 'ccoeff', normed: true } as const;

sweep(matchTemplate, {
  channels: [1, 4],
  sizes: [
    [67, 35],
    [3, 2],
  ],
  cases: [best],
  args,
  reference,
  tolerance,
});
sweep(matchTemplate, {
  title: 'by other methods',
  depths: ['u8'],
  channels: [2],
  sizes: [[67, 35]],
  cases: [
    { method: 'sqdiff', normed: true },
    { method: 'ccorr' },
    ...(FULL_MATRIX ? [{ method: 'sqdiff' }, { method: 'ccorr', normed: true }, { method: 'ccoeff' }] : []),
  ],
  args,
  reference,
  tolerance,
});

const grey = { width: 90, height: 70, channels: 1, depth: 'u8' };

/** Normed ccoeff in doubles. OpenCV's own result cancels in f32 where windows are nearly flat. */
function correlation(input, template) {
  const centred = ({ data }) => {
    const mean = data.reduce((sum, value) => sum + value, 0) / data.length;
    return Array.from(data, (value: number) => value - mean);
  };
  const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  const taps = centred(template);
  const size = { width: input.width - template.width + 1, height: input.height - template.height + 1 };
  return generate({ ...size, channels: 1, depth: 'f32' }, (x, y) => {
    const values = centred(cropHost(input, x, y, template.width, template.height));
    return dot(values, taps) / Math.sqrt(dot(values, values) * dot(taps, taps)) || 0;
  });
}

it.each([
  ['u8', 250, 1],
  ['f32', 1e6, 2],
])('stays accurate on nearly flat %s windows beside an edge', async (depth, level, bump) => {
  const input = generate({ ...grey, depth }, (x, y) =>
    x < 8 || y < 5 ? 0 : level + (x % 37 || y % 29 ? 0 : bump),
  );
  const template = cropHost(input, 20, 15, 32, 24);
  expectClose(await match(input, template, best), correlation(input, template), tolerance);
});

it('treats flat windows and templates as OpenCV does', async () => {
  const flat = (value) => generate({ ...grey, width: 5, height: 5 }, () => value);
  const input = generate(grey, (x, y) => (x < 30 ? 0 : x < 60 ? 200 : (x * y) % 256));
  for (const method of FULL_MATRIX ? ['ccoeff', 'ccorr', 'sqdiff'] : ['ccoeff']) {
    for (const template of [flat(0), flat(77), noise(flat(0))]) {
      const options = { method, normed: true };
      expectClose(
        await match(input, template, options),
        reference(input, options, template),
        tolerance,
        method,
      );
    }
  }
});

it('leaves a picture’s alpha out, and scores a perfect match as exactly 0', async () => {
  const input = noise({ ...grey, channels: 4, alpha: true });
  const template = cropHost(input, 11, 7, 6, 3);
  for (let index = 3; index < template.data.length; index += 4) template.data[index] = 255;
  const scores = await read(matchTemplate(upload(input), upload(template), { method: 'sqdiff' }));
  expect(scores.indexOf(0)).toBe(7 * 85 + 11);
});

it('refuses a template that is too large or of another type', () => {
  const call = (changes) => () =>
    matchTemplate(upload(noise(grey)), upload(noise({ ...grey, ...changes })), best);
  expect(call({ width: 91, height: 2 })).toThrow(failure('argument', /^matchTemplate: template.*90 × 70/));
  expect(call({ depth: 'f32' })).toThrow(failure('argument', /same depth/));
});
