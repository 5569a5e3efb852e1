import { expect, it } from 'vitest';
import { medianBlur, read } from 'wgcv';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, infoOf, noise, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const within = (value, size) => Math.min(Math.max(value, 0), size - 1);

/** The median by sorting, with colour weighted by alpha on a picture. */
function sorted(input, ksize) {
  const { data, width, height, channels, alpha } = input;
  return generate(input, (x, y, channel) => {
    const votes = Array.from({ length: ksize ** 2 }, (_, n) => {
      const row = within(y + Math.floor(n / ksize) - (ksize >> 1), height);
      const at = (row * width + within(x + (n % ksize) - (ksize >> 1), width)) * channels;
      return [data[at + channel], alpha && channel < 3 ? data[at + 3] : 1];
    }).toSorted((a, b) => a[0] - b[0]);
    let left = votes.reduce((total, vote) => total + vote[1], 0) / 2;
    return left === 0 ? 0 : votes.find((vote) => (left -= vote[1]) <= 0)![0];
  });
}

/** OpenCV lacks i8 and i32. Their medians are those of floats, as long as floats hold the values. */
function reference(input, { ksize }) {
  const lacking = input.depth === 'i8' || input.depth === 'i32';
  const source = lacking ? { ...input, depth: 'f32', data: Float32Array.from(input.data) } : input;
  const { data } = opencv([source], (dst, src) => cv.medianBlur(src, dst, ksize));
  return { ...input, data: input.data.constructor.from(data) };
}

function input(shape) {
  const host = noise(shape);
  return shape.depth === 'i32' ? { ...host, data: host.data.map((value) => value & ~255) } : host;
}

// The networks are slow to compile, so the wider depths share out the channel counts.
const networks = { cases: [{ ksize: 3 }, { ksize: 5 }], input, reference };
sweep(medianBlur, { ...networks, depths: ['u8'] });
if (FULL_MATRIX) {
  sweep(medianBlur, { ...networks, title: 'signed', depths: ['i8', 'i16', 'i32'], channels: [1] });
  sweep(medianBlur, { ...networks, title: 'wide', depths: ['u16', 'f32'], channels: [3] });
}
sweep(medianBlur, { title: 'large', depths: ['u8'], channels: [1, 3, 4], cases: [{ ksize: 7 }], reference });

it('takes any larger window with one kernel', async () => {
  const host = noise({ width: 71, height: 29, channels: 2, depth: 'u8' });
  await read(medianBlur(upload(host), { ksize: 7 }));
  const { pipelines } = context.stats();
  for (const ksize of [9, 17, 31]) {
    expectClose(await download(medianBlur(upload(host), { ksize })), sorted(host, ksize));
  }
  expect(context.stats().pipelines).toBe(pipelines);
});

const PICTURES = [
  ['u8', 3],
  ['u8', 7],
  ['u8', 5],
  ['u16', 3],
  ['f32', 3],
] as const;

it.each(PICTURES.slice(0, FULL_MATRIX ? 5 : 2))(
  'weights a %s picture by alpha at %i',
  async (depth, ksize) => {
    const shape = { width: 45, height: 13, channels: 4, depth, alpha: true };
    const { white } = infoOf(depth);
    const { data } = noise(shape);
    // Opaque, then mixed, then hidden.
    const alphaAt = (x, y) => (x < 20 ? white : x < 35 ? (((x * 7 + y * y) % 5) / 4) * white : 0);
    const host = generate(shape, (x, y, channel) =>
      channel === 3 ? alphaAt(x, y) : data[(y * 45 + x) * 4 + channel],
    );
    expectClose(await download(medianBlur(upload(host), { ksize })), sorted(host, ksize));
  },
);

it('changes nothing with ksize 1', async () => {
  const host = noise({ width: 5, height: 4, channels: 3, depth: 'i16' });
  expect(await read(medianBlur(upload(host), { ksize: 1 }))).toEqual(host.data);
});

it('names a bad size', () => {
  const image = upload(noise({ width: 5, height: 4, channels: 1, depth: 'u16' }));
  expect(() => medianBlur(image, { ksize: 4 })).toThrow(failure('argument', /ksize must be an odd/));
  expect(() => medianBlur(image, { ksize: 33 })).toThrow(failure('limit', /31/));
  expect(() => medianBlur(image, { ksize: 7 })).toThrow(failure('unsupported', /1, 3 or 5 for u16/));
});
