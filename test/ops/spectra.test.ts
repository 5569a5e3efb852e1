import { describe, expect, it } from 'vitest';
import { convertTo, dft, explain, fill, mulSpectrums, phaseCorrelate } from 'wgcv';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, upload, uploadFramed } from '../support/host.ts';
import { cropHost, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const valueAt = ({ data, width, channels }, x, y, channel = 0) =>
  channel < channels ? data[(y * width + x) * channels + channel] : 0;
const map = (host, changes, value = valueAt) =>
  generate({ ...host, ...changes }, (x, y, channel) => value(host, x, y, channel));

/** OpenCV's transform, in doubles. */
function transformed(input, { inverse = false, scale = false, realOutput = false, rows = false } = {}) {
  const flags = (inverse ? cv.DFT_INVERSE : 0) | (scale ? cv.DFT_SCALE : 0) | (rows ? cv.DFT_ROWS : 0);
  const complex = map(input, { depth: 'f64', channels: 2 });
  const spectrum = opencv([complex], (dst, src) => cv.dft(src, dst, flags, 0));
  return map(spectrum, { depth: 'f32', channels: realOutput ? 1 : 2 });
}

const tolerance = { ofPeak: 1e-6 };
/** With no mean, so that the peak is a typical value. */
const centred = (shape) => noise(shape, 1, [-100, 100]);

sweep(dft, {
  depths: ['f32'],
  cases: [{}, { inverse: true, scale: true, realOutput: true }, { rows: true, scale: true }],
  input: centred,
  reference: transformed,
  tolerance,
});

describe('dft', () => {
  const check = async (input, options = {}) => {
    const image = upload(input);
    const label = `${input.width} × ${input.height}`;
    expectClose(await download(dft(image, options)), transformed(input, options), tolerance, label);
    image.dispose();
  };
  const complex = (width, height) => centred({ width, height, channels: 2, depth: 'f32' });

  it.runIf(FULL_MATRIX)('takes every small size', async () => {
    for (let width = 1; width <= 50; width++) await check(complex(width, 51 - width));
  });

  it.each([
    ['the most that a workgroup holds', 2048],
    ['every radix', 1680],
    ['several sweeps', 4032],
    ['a prime that fits a workgroup', 509],
    ['a prime of several sweeps', 2053],
  ])('takes lines of %s', async (_, length) => {
    await check(complex(length, 3));
    await check(complex(3, length), { inverse: true });
  });

  it.runIf(FULL_MATRIX)('takes a column of three sweeps', () => check(complex(1, 7 ** 7)));

  it.runIf(FULL_MATRIX)('takes integers', async () => {
    for (const depth of ['u8', 'i16']) await check(noise({ width: 30, height: 11, channels: 1, depth }));
  });

  it('comes back to the image', async () => {
    const input = centred({ width: 61, height: 48, channels: 1, depth: 'f32' });
    const back = dft(dft(upload(input)), { inverse: true, scale: true, realOutput: true });
    expectClose(await download(back), input, { ofPeak: 2e-6 });
  });

  it.runIf(FULL_MATRIX)('gives back the same bytes', async () => {
    const input = noise({ width: 37, height: 20, channels: 1, depth: 'u8' });
    const back = dft(dft(upload(input)), { inverse: true, scale: true, realOutput: true });
    expectClose(await download(convertTo(back, { depth: 'u8', scale: 1 })), input);
  });

  it('takes three dispatches for 2048 × 2048', () => {
    const image = fill(context, { width: 2048, height: 2048, channels: 2, depth: 'f32' }) as any;
    expect(explain(dft(image)).filter(({ name }) => name.startsWith('dft'))).toHaveLength(3);
  });
});

function product(a, { conjugate = false }, b) {
  return generate(a, (x, y, channel) => {
    const [p, q, r] = [valueAt(a, x, y), valueAt(a, x, y, 1), valueAt(b, x, y)];
    const s = valueAt(b, x, y, 1) * (conjugate ? -1 : 1);
    return channel ? p * s + q * r : p * r - q * s;
  });
}

sweep(mulSpectrums, {
  cases: [{}, { conjugate: true }],
  args: (input) => [noise(input, 2)],
  reference: product,
  tolerance,
});

describe('phaseCorrelate', () => {
  const grey = { width: 61, height: 47, channels: 1, depth: 'f32' };
  const scene = noise({ ...grey, width: 260, height: 200 }, 3, [0, 255]);
  const shot = (x, y, { width, height } = grey) => cropHost(scene, 20 - x, 20 - y, width, height);
  const near = ({ x, y, response }, digits) => ({
    x: expect.closeTo(x, digits),
    y: expect.closeTo(y, digits),
    response: expect.closeTo(response, digits),
  });

  /** The centre of mass of the 5 × 5 values around the peak, on images that are padded as OpenCV pads them. */
  function reference(a, b, weights?) {
    const [width, height] = [a.width, a.height].map((length) => cv.getOptimalDFTSize(length));
    const weighted = (host, x, y) =>
      x < a.width && y < a.height ? valueAt(host, x, y) * (weights ? valueAt(weights, x, y) : 1) : 0;
    const [first, second] = [a, b].map((host) => transformed(map(host, { width, height }, weighted)));
    const phase = (host, x, y, channel) =>
      valueAt(host, x, y, channel) / Math.hypot(valueAt(host, x, y), valueAt(host, x, y, 1));
    const phases = map(product(second, { conjugate: true }, first), {}, phase);
    const surface = transformed(phases, { inverse: true, scale: true, realOutput: true });
    const peak = surface.data.indexOf(surface.data.reduce((most, value) => Math.max(most, value)));
    const signed = (place, length) => (place > length / 2 ? place - length : place);
    const [left, top] = [signed(peak % width, width) - 2, signed(Math.floor(peak / width), height) - 2];
    const sums = { x: 0, y: 0, response: 0 };
    for (let y = top; y < top + 5; y++) {
      for (let x = left; x < left + 5; x++) {
        const value = valueAt(surface, (x + width) % width, (y + height) % height);
        sums.x += x * value;
        sums.y += y * value;
        sums.response += value;
      }
    }
    return { ...sums, x: sums.x / sums.response, y: sums.y / sums.response };
  }

  it('finds a shift, with and without a window', async () => {
    const [a, b] = [shot(0, 0), shot(5, -1)];
    const hann = opencv([], (dst) => cv.createHanningWindow(dst, new cv.Size(61, 47), cv.CV_32F));
    const [first, second] = [uploadFramed(a).image as any, upload(b)];
    expect(await phaseCorrelate(first, second)).toEqual(near(reference(a, b), 3));
    for (const window of FULL_MATRIX ? ['hann', upload(hann)] : ['hann']) {
      const found = await phaseCorrelate(first, second, { window });
      expect(found).toEqual(near(reference(a, b, hann), 3));
      expect([found.x, found.y].map(Math.round)).toEqual([5, -1]);
    }
  });

  it('has no bias on odd sizes', async () => {
    const a = shot(0, 0, { ...grey, width: 75, height: 45 });
    const b = map(a, {}, (host, x, y) => valueAt(host, (x + 2) % 75, (y + 42) % 45));
    expect(await phaseCorrelate(upload(a), upload(b))).toEqual(near({ x: -2, y: 3, response: 1 }, 4));
  });

  it('weighs the neighbours of a peak that lies between pixels', async () => {
    const [a, next] = [shot(0, 0), shot(1, 0)];
    const b = map(a, {}, (host, x, y) => valueAt(host, x, y) + valueAt(next, x, y));
    expect(await phaseCorrelate(upload(a), upload(b))).toEqual(near(reference(a, b), 3));
  });

  it.runIf(FULL_MATRIX)('gives the same in tiles', async () => {
    const shots = [0, 7].map((x) => shot(x, 3, { ...grey, width: 190, height: 140 }));
    const on = (where) => phaseCorrelate(upload(shots[0], where), upload(shots[1], where));
    expect(await on(tiled)).toEqual(await on(context));
  });

  it('has no response to a blank image or to NaN, and little to another scene', async () => {
    const image = upload(shot(0, 0));
    for (const value of [0, NaN]) {
      const blank = upload(generate(grey, () => value));
      expect(await phaseCorrelate(image, blank)).toEqual({ x: 0, y: 0, response: 0 });
    }
    const { response } = await phaseCorrelate(image, upload(noise(grey, 8)), { window: 'hann' });
    expect(Math.abs(response)).toBeLessThan(0.25);
  });

  it('refuses images of different sizes', async () => {
    const [image, other] = [upload(noise(grey)), upload(noise({ ...grey, width: 60 }))];
    const refusal = failure('argument', /^phaseCorrelate: .*size/);
    await expect(phaseCorrelate(image, other)).rejects.toThrow(refusal);
    await expect(phaseCorrelate(image, image, { window: other })).rejects.toThrow(refusal);
  });
});
