import { expect, it } from 'vitest';
import { explain, gaussianBlur, read, unsharpMask } from 'wgcv';
import { saturate } from '../../src/core/format.ts';
import { generate, noise, upload } from '../support/host.ts';
import { cvSize, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

sweep(unsharpMask, {
  channels: [3],
  cases: [{ sigma: 1.5, amount: 0.8 }],
  reference(input, { sigma, amount }) {
    const floats = { ...input, depth: 'f32', data: Float32Array.from(input.data) };
    const { data } = opencv([floats], (dst, src) => cv.GaussianBlur(src, dst, cvSize(0), sigma));
    return {
      ...input,
      data: input.data.map((value, n) => saturate(value + amount * (value - data[n]), input.depth)),
    };
  },
  tolerance: ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : { within: 1 }),
});

const shape = { width: 24, height: 20, channels: 4, depth: 'u8', alpha: true };

it.each([{ amount: 0 }, { sigma: 0 }, { threshold: 256 }])('changes no byte with %o', async (options) => {
  const input = noise(shape);
  expect(await read(unsharpMask(upload(input), options))).toEqual(input.data);
});

it('keeps alpha, and finds no edge against hidden colour', async () => {
  const input = generate(
    shape,
    (x, y, channel) => (x < 12 ? [90, 120, 150, 10 * y + 5] : [255, 0, 9, 0])[channel],
  );
  expect(await read(unsharpMask(upload(input), { amount: 3 }))).toEqual(input.data);
});

it('takes no more passes than its blur', () => {
  const image = upload(noise({ ...shape, alpha: false }));
  expect(explain(unsharpMask(image)).length).toBeLessThanOrEqual(
    explain(gaussianBlur(image, { sigma: 1 })).length,
  );
});
