import { expect, expectTypeOf, it } from 'vitest';
import { cvtColor, explain, fromArray, read } from 'wgcv';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, picture, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const cvName = (space) => ({ lab: 'Lab', ycrcb: 'YCrCb' })[space] ?? space.toUpperCase();

function reference(input, { from, to }) {
  const code = cv[`COLOR_${cvName(from)}2${cvName(to)}`];
  if (code !== undefined) return opencv([input], (dst, src) => cv.cvtColor(src, dst, code));
  return reference(reference(input, { from, to: 'rgb' }), { from: 'rgb', to });
}

const input = (shape) => noise(shape, 1, shape.depth === 'f32' ? [0, 1] : undefined);

sweep(cvtColor, {
  cases: ({ channels }) => [
    { 1: { from: 'gray', to: 'bgra' }, 3: { from: 'bgr', to: 'rgba' }, 4: { from: 'rgba', to: 'gray' } }[
      channels
    ]!,
  ],
  input,
  reference,
  tolerance: ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : {}),
});

/** Every mix of 52 levels, so greys, primaries and equal channels are all there; then noise. */
function colors(depth) {
  const shape = { width: 52 * 52, height: 80, channels: 3, depth };
  const white = { u8: 255, u16: 65535, f32: 1 }[depth];
  const { data } = input(shape);
  return generate(shape, (x, y, channel) =>
    y < 52 ? ([x % 52, Math.floor(x / 52), y][channel] * white) / 51 : data[(y * 52 * 52 + x) * 3 + channel],
  );
}

function toleranceOf(depth, from, to) {
  if (from === 'lab' && depth === 'f32') return { within: 2 / 255 };
  if (from === 'lab' || to === 'lab') return { within: 2 };
  if (depth === 'f32') return { ofPeak: 1e-5 };
  return { within: from === 'hsv' || from === 'hls' || to === 'hls' ? 1 : 0 };
}

const halves = ['hsv', 'hls', 'lab', 'xyz', 'ycrcb', 'yuv'].flatMap((space, index) =>
  (FULL_MATRIX ? ['u8', 'f32', 'u16'] : ['u8']).slice(0, index < 3 ? 2 : 3).map((depth) => [space, depth]),
);

it.each(halves)('converts to and from %s in %s', async (space, depth) => {
  const rgb = colors(depth);
  // Integers come back from every stored value, floats from those that a colour gives.
  const stored = depth === 'f32' ? reference(rgb, { from: 'rgb', to: space }) : rgb;
  for (const [host, from, to] of [
    [rgb, 'rgb', space],
    [stored, space, 'rgb'],
  ] as any[]) {
    const image = upload(host);
    const result = await download(cvtColor(image, { from, to }));
    expectClose(result, reference(host, { from, to }), toleranceOf(depth, from, to), `${from} to ${to}`);
    image.dispose();
  }
});

it.each([
  ['bgra', 'hsv', 4],
  ['ycrcb', 'xyz', 3],
  ['rgba', 'bgra', 4],
] as const)('converts %s to %s in one pass', async (from, to, channels) => {
  const host = noise({ width: 33, height: 9, channels, depth: 'u8' });
  const result = cvtColor(upload(host), { from, to });
  expect(explain(result)).toHaveLength(1);
  expectClose(await download(result), reference(host, { from, to }));
});

it.each([
  ['rgb', 'lab', [2, 9, 57]],
  ['lab', 'rgb', [238, 39, 208]],
] as const)('follows OpenCV’s fixed point from %s to %s', async (from, to, color) => {
  const host = generate(
    { width: 1, height: 1, channels: 3, depth: 'u8' },
    (_x, _y, channel) => color[channel],
  );
  expectClose(await download(cvtColor(upload(host), { from, to })), reference(host, { from, to }), {
    within: 2,
  });
});

it('makes pictures of rgba and bgra only', async () => {
  const gray = fromArray(context, new Uint8Array([7]), { width: 1, height: 1 });
  const added = cvtColor(gray, { from: 'gray', to: 'rgba' });
  expectTypeOf(added.channels).toEqualTypeOf<4>();
  expect([added.alpha, added.opaque, ...(await read(added))]).toEqual([true, true, 7, 7, 7, 255]);

  const translucent = upload(picture([[[1, 2, 3, 4]]]));
  const swapped = cvtColor(translucent, { from: 'rgba', to: 'bgra' });
  expect([swapped.alpha, swapped.opaque, ...(await read(swapped))]).toEqual([true, false, 3, 2, 1, 4]);
  expect(cvtColor(translucent, { from: 'rgba', to: 'hsv' })).toMatchObject({ alpha: false, channels: 3 });
});

it('changes nothing within one space', async () => {
  const host = noise({ width: 9, height: 9, channels: 3, depth: 'u8' });
  expect(await read(cvtColor(upload(host), { from: 'lab', to: 'lab' }))).toEqual(host.data);
});

it('names a bad argument', () => {
  const image = upload(noise({ width: 2, height: 2, channels: 4, depth: 'u16' }));
  expect(() => cvtColor(image, { to: 'gray' } as any)).toThrow(failure('argument', /^cvtColor: from/));
  expect(() => cvtColor(image, { from: 'rgb', to: 'gray' })).toThrow(
    failure('argument', /from must be 'rgba' or 'bgra' for a 4-channel image, got 'rgb'/),
  );
  expect(() => cvtColor(image, { from: 'rgba', to: 'lab' })).toThrow(failure('unsupported', /u8 or f32/));
});
