import { expect, it } from 'vitest';
import { convertTo, gaussianBlur, read } from 'wgcv';
import { download, expectClose, failure, generate, noise, upload } from '../support/host.ts';
import { cvSize, filtered } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

function reference(input, { sigma = 0, ksize = 0, border = 'reflect101' }: any) {
  const [sigmaX, sigmaY] = [sigma, sigma].flat();
  const reach = Math.ceil(Math.max(4 * sigmaX, 4 * sigmaY, ...[ksize].flat()));
  return filtered(input, border, reach, (dst, src, mode) =>
    cv.GaussianBlur(src, dst, cvSize(ksize), sigmaX, sigmaY, mode),
  );
}
const tolerance = ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : { within: depth === 'u8' ? 0 : 1 });

sweep(gaussianBlur, {
  cases: [{ ksize: 5 }, { sigma: 3 }, { ksize: 3, sigma: 0.9 }, { ksize: [9, 1] }, { sigma: [0.6, 2.2] }],
  reference,
  tolerance,
});

sweep(gaussianBlur, {
  title: 'with more taps than pixels',
  depths: ['u8'],
  channels: [3],
  cases: [{ ksize: 41 }, { ksize: [451, 3], border: 'reflect' }],
  reference,
});

const shape = { width: 24, height: 20, channels: 4, depth: 'u8', alpha: true };

it.each([{ ksize: 5 }, { sigma: 2 }, { sigma: 11 }])(
  'never lets hidden colour bleed: %o',
  async (options) => {
    const inside = (x, y) => x >= 8 && x < 16 && y >= 8 && y < 14;
    const square = generate(shape, (x, y, channel) => (inside(x, y) || channel === 0 ? 255 : 0));
    const pixels = await read(gaussianBlur(upload(square), options));
    const visible = Array.from({ length: 24 * 20 }, (_, n) => [...pixels.subarray(4 * n, 4 * n + 4)]).filter(
      (p) => p[3] > 0,
    );
    expect(visible.length).toBeGreaterThan(8 * 6);
    expect(new Set(visible.map((pixel) => pixel.slice(0, 3).join()))).toEqual(new Set(['255,255,255']));
  },
);

it.each([{ ksize: 5, sigma: 1.3 }, { sigma: 2 }])(
  'gives OpenCV’s bytes where a picture is opaque: %o',
  async (options) => {
    const opaque = noise(shape);
    for (let index = 3; index < opaque.data.length; index += 4) opaque.data[index] = 255;
    expectClose(await download(gaussianBlur(upload(opaque), options)), reference(opaque, options));
  },
);

it.each(['u16', 'f32'] as const)('keeps an opaque %s picture exactly opaque', async (depth) => {
  const opaque = convertTo(upload(generate(shape, (x, _, channel) => (channel === 3 ? 255 : x))), { depth });
  const alphas = (await read(gaussianBlur(opaque, { sigma: 1.7 }))).filter((_, index) => index % 4 === 3);
  expect(new Set(alphas)).toEqual(new Set([depth === 'u16' ? 65535 : 1]));
});

it('spreads a NaN no further than the window', async () => {
  const spot = generate({ width: 21, height: 21, channels: 1, depth: 'f32' }, (x, y) =>
    x === 10 && y === 10 ? NaN : 1,
  );
  const pixels = await read(gaussianBlur(upload(spot), { ksize: 7 }));
  expect(pixels.filter(Number.isNaN)).toHaveLength(49);
});

it('changes nothing with sigma 0', async () => {
  const input = noise(shape);
  expect(await read(gaussianBlur(upload(input), { sigma: 0 }))).toEqual(input.data);
});

it('names a bad argument', () => {
  const image = upload(noise(shape));
  expect(() => gaussianBlur(image, { ksize: 4 })).toThrow(
    failure('argument', /^gaussianBlur: ksize must be an odd.*got 4/),
  );
  expect(() => gaussianBlur(image, { sigma: NaN })).toThrow(failure('argument', /sigma/));
  expect(() => gaussianBlur(image, { sigma: 1e6 })).toThrow(failure('limit', /sigma must be at most 682/));
  expect(() => gaussianBlur(image)).toThrow(failure('argument', /sigma, ksize or both/));
});

/** The Gaussian in floats, out to four sigma. */
function ideal(input, options) {
  const floats = reference({ ...input, depth: 'f32', data: Float32Array.from(input.data) }, options);
  return { ...input, data: Uint8Array.from(floats.data, Math.round) };
}

sweep(gaussianBlur, {
  title: 'above sigma 10',
  depths: ['u8'],
  channels: [1, 4],
  // Corners, and stripes that a coarse grid could alias.
  input: (of) =>
    generate(of, (x, y, channel) => ((channel % 2 ? x % 4 < 2 && x > 40 : x < 33 === y < 20) ? 255 : 0)),
  cases: [{ sigma: 12.1 }, { sigma: [0.5, 25] }],
  reference: ideal,
  tolerance: { within: 2 },
});
