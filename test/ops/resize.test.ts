import { describe, expect, it } from 'vitest';
import { crop, explain, read, resize } from 'wgcv';
import { saturate } from '../../src/core/format.ts';
import { view } from '../../src/core/recipe.ts';
import { context, tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, infoOf, noise, picture, upload } from '../support/host.ts';
import { cropHost, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const sinc = (x) => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));

/** Pillow's LANCZOS along one axis, in doubles. */
function lanczosAt(output, from, to, value) {
  const stretch = Math.max(1, from / to);
  const centre = ((output + 0.5) * from) / to;
  let [sum, total] = [0, 0];
  for (
    let at = Math.max(0, Math.floor(centre - 3 * stretch));
    at < Math.min(from, centre + 3 * stretch);
    at++
  ) {
    const x = (at + 0.5 - centre) / stretch;
    const weight = Math.abs(x) < 3 ? sinc(x) * sinc(x / 3) : 0;
    sum += weight * value(at);
    total += weight;
  }
  return sum / total;
}

function pillow(input, { width, height }) {
  const { channels, data, depth } = input;
  const narrow = generate({ ...input, width, depth: 'f64' }, (x, y, channel) =>
    lanczosAt(x, input.width, width, (at) => data[(y * input.width + at) * channels + channel]),
  ).data;
  return generate({ ...input, width, height }, (x, y, channel) =>
    saturate(
      lanczosAt(y, input.height, height, (at) => narrow[(at * width + x) * channels + channel]),
      depth,
    ),
  );
}

function reference(input, { width = 0, height = 0, scale = 0, interpolation = 'lanczos3' }: any) {
  if (interpolation === 'lanczos3') return pillow(input, { width, height });
  const [scaleX, scaleY] = [scale, scale].flat();
  return opencv([input], (dst, src) =>
    cv.resize(
      src,
      dst,
      new cv.Size(width, height),
      scaleX,
      scaleY,
      cv[`INTER_${interpolation.toUpperCase()}`],
    ),
  );
}

function tolerance({ depth }, { interpolation }: any) {
  if (interpolation === 'nearest' || (interpolation === 'linear' && depth === 'u8')) return {};
  return depth === 'f32' ? { ofPeak: 1e-4 } : { within: 1 };
}

const times = ({ width, height }, x, y = x) => ({
  width: Math.ceil(width * x),
  height: Math.ceil(height * y),
});
const FILTERS = ['lanczos3', 'linear', 'cubic', 'area', 'lanczos4'] as const;

sweep(resize, {
  title: 'nearest',
  cases: [{ scale: [0.7, 1.3], interpolation: 'nearest' }],
  reference,
});

sweep(resize, {
  depths: ['u8', 'u16', 'i16', 'f32'],
  cases: (input) => [
    times(input, 0.37),
    { ...times(input, 0.37), interpolation: 'linear' },
    { ...times(input, 0.37), interpolation: 'area' },
    { ...times(input, 1.2, 0.7), interpolation: 'cubic' },
    { ...times(input, 0.6, 1.2), interpolation: 'lanczos4' },
  ],
  reference,
  tolerance,
});

const rgba = { width: 67, height: 35, channels: 4, depth: 'u8' };

async function check(input, options, on = context) {
  const image = upload(input, on);
  const result = await download(resize(image, options));
  image.dispose();
  expectClose(result, reference(input, options), tolerance(input, options), JSON.stringify(options));
}

it.each([...FILTERS, 'nearest'])('matches at many factors: %s', async (interpolation) => {
  for (const factor of [0.03, 0.13, 0.25, 1 / 3, 0.5, 0.77, 0.99, 1.5, 2, 3.3]) {
    await check(noise(rgba), { ...times(rgba, factor), interpolation });
    await check(noise(rgba), { ...times(rgba, factor, 1.1), interpolation });
    if (interpolation !== 'lanczos3') await check(noise(rgba), { scale: factor, interpolation });
  }
});

it('averages areas with two taps on one axis and more on the other', async () => {
  await check(noise({ ...rgba, width: 40, height: 36 }), { width: 20, height: 13, interpolation: 'area' });
  await check(noise({ ...rgba, width: 40, height: 36 }), { width: 15, height: 36, interpolation: 'area' });
});

it.each([1, 2, 4])('halves %i channels to OpenCV’s bytes, odd sides too', async (channels) => {
  await check(noise({ ...rgba, channels }), { scale: 0.5, interpolation: 'linear' });
});

it.each([
  { width: 1, height: 1 },
  { width: 10, height: 10 },
  { width: 60, height: 60 },
  { width: 20, height: 20, interpolation: 'area' },
  { width: 10, height: 10, interpolation: 'cubic' },
])('shrinks an image of many bands to %o', async (options) => {
  await check(noise({ ...rgba, width: 1000, height: 300 }), options, tiled);
});

it('computes a crop of its result alone', async () => {
  const resized = resize(upload(noise(rgba)), { scale: 0.6 });
  const part = await download(crop(resized, { x: 7, y: 5, width: 9, height: 3 }));
  expectClose(part, cropHost(await download(resized), 7, 5, 9, 3));
});

it('does not alias stripes', async () => {
  const stripes = generate({ ...rgba, width: 256, height: 16 }, (x) => (x % 4 === 3 ? 255 : 0));
  const { data } = cropHost(await download(resize(upload(stripes), { scale: 1 / 8 })), 3, 0, 26, 2);
  expect(new Set(data)).toEqual(new Set([64]));
});

it.each(['lanczos3', 'area'] as const)('averages light with linearLight: %s', async (interpolation) => {
  const board = upload(generate({ ...rgba, width: 32, height: 32 }, (x, y) => 255 * ((x + y) % 2)));
  const halved = await download(resize(board, { scale: 0.5, interpolation, linearLight: true }));
  expect(new Set(cropHost(halved, 3, 3, 10, 10).data)).toEqual(new Set([188]));
});

describe('on a picture', () => {
  const shape = { ...rgba, alpha: true };
  const whiteAndClear = picture([
    [
      [255, 255, 255, 255],
      [0, 0, 0, 0],
    ],
  ]);

  it.each(FILTERS)('leaves no halo: %s', async (interpolation) => {
    const size = { width: 1, height: 1, interpolation };
    // OpenCV's rounded lanczos4 weights tip the tie at 127.5 downwards.
    const alpha = interpolation === 'lanczos4' ? reference(whiteAndClear, size).data[3] : 128;
    expect([...(await read(resize(upload(whiteAndClear), size)))]).toEqual([255, 255, 255, alpha]);
    const square = generate(shape, (x, y, channel) =>
      (x > 20 && x < 41 && y > 9) || channel === 0 ? 255 : 0,
    );
    const pixels = await read(resize(upload(square), { scale: 0.71, interpolation }));
    const visible = pixels.filter((_, index) => index % 4 < 3 && pixels[index | 3] > 0);
    expect(new Set(visible)).toEqual(new Set([255]));
  });

  it.each(FILTERS)('treats opaque pixels as plain channels: %s', async (interpolation) => {
    const opaque = noise(shape);
    for (let index = 3; index < opaque.data.length; index += 4) opaque.data[index] = 255;
    await check(opaque, { ...times(shape, 0.71), interpolation });
  });

  it.each(['lanczos3', 'area'] as const)(
    'needs no weighting if known to be opaque: %s',
    async (interpolation) => {
      const opaque = noise(shape);
      for (let index = 3; index < opaque.data.length; index += 4) opaque.data[index] = 255;
      const options = { ...times(shape, 0.37), interpolation };
      const resized = resize(view(upload(opaque), { opaque: true }), options);
      expect([resized.alpha, resized.opaque]).toEqual([true, true]);
      expectClose(await download(resized), reference(opaque, options), { within: 1 });
    },
  );

  it.each([false, true])('keeps a faint colour, linearLight %s', async (linearLight) => {
    const faint = (size) => generate({ ...shape, ...size }, (_x, _y, channel) => [130, 101, 3, 1][channel]);
    const size = times(shape, 0.4);
    expectClose(await download(resize(upload(faint({})), { ...size, linearLight })), faint(size));
  });

  it.each(['u16', 'f32'])('keeps opaque %s exactly opaque', async (depth) => {
    const { white } = infoOf(depth);
    const pixels = await read(resize(upload(generate({ ...shape, depth }, () => white)), { scale: 0.37 }));
    expect(new Set(pixels.filter((_, index) => index % 4 === 3))).toEqual(new Set([white]));
  });
});

it.each([
  [{ width: 50 }, [50, 25]],
  [{ height: 300 }, [600, 300]],
  [{ width: 30, height: 40 }, [30, 40]],
  [{ width: 30, height: 40, fit: 'inside' }, [30, 15]],
  [{ width: 300, height: 400, fit: 'inside' }, [200, 100]],
  [{ scale: [0.5, 2] }, [100, 200]],
  [{ scale: 1e-9 }, [1, 1]],
])('sizes 200 × 100 by %o', (options: any, size) => {
  const { width, height } = resize(upload(noise({ ...rgba, width: 200, height: 100 })), options);
  expect([width, height]).toEqual(size);
});

it('compiles nothing as the size moves', async () => {
  const image = upload(noise(rgba));
  await read(resize(image, { width: 60 }));
  const { pipelines } = context.stats();
  for (const width of [1, 7, 33, 50]) await read(resize(image, { width }));
  expect(context.stats().pipelines).toBe(pipelines);
});

it.each(['linear', 'area'] as const)('takes one pass at a moderate factor: %s', (interpolation) => {
  expect(explain(resize(upload(noise(rgba)), { scale: 0.37, interpolation }))).toHaveLength(1);
});

it('names a bad argument', () => {
  const image = upload(noise(rgba));
  expect(() => resize(image)).toThrow(failure('argument', /^resize: give width, height or scale/));
  expect(() => resize(image, { scale: 2, height: 9 })).toThrow(failure('argument', /conflicts with height/));
  expect(() => resize(image, { scale: 2, fit: 'inside' })).toThrow(failure('argument', /conflicts with fit/));
  expect(() => resize(image, { width: 0 })).toThrow(failure('argument', /width/));
  expect(() => resize(image, { scale: 0 })).toThrow(failure('argument', /scale/));
  expect(() => resize(image, { scale: 1e6 })).toThrow(failure('limit', /too large/));
  const labels = upload(noise({ ...rgba, depth: 'i32' }));
  expect(() => resize(labels, { scale: 2 })).toThrow(failure('unsupported', /'nearest'.*got 'i32'/));
});
