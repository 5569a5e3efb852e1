import { expect, it } from 'vitest';
import { read, remap } from 'wgcv';
import { BORDERS } from '../../src/core/border.ts';
import { tiled } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, picture, random, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';
import { cvSampling, tolerance, unrounded } from '../support/warp.ts';

/** Positions all over the image and a little outside it. */
function scatter({ width, height }, depth = 'f32') {
  const next = random(3);
  return generate(
    { width: width + 2, height, channels: 2, depth },
    (_x, _y, c) => (next() * 1.2 - 0.1) * (c ? height : width),
  );
}
const planesOf = (map) =>
  [0, 1].map((c) => generate({ ...map, channels: 1 }, (x, y) => map.data[2 * (y * map.width + x) + c]));

function remapped(input, options, map) {
  return opencv([input, ...[map].flat()], (dst, src, first, second) => {
    const none = new cv.Mat();
    cv.remap(src, dst, first, second ?? none, ...cvSampling(input, options));
    none.delete();
  });
}
const reference = (input, options, map) =>
  (options.interpolation === 'lanczos4' ? remapped : unrounded(remapped))(input, options, map);

sweep(remap, {
  cases: [{ borderValue: 40 }, { interpolation: 'lanczos4', borderValue: 7 }],
  args: (input) => [scatter(input)],
  sizes: [
    [67, 35],
    [1, 1],
    [3, 5],
  ],
  reference,
  tolerance,
});

sweep(remap, {
  title: 'with two planes',
  cases: [{ interpolation: 'nearest' }, { interpolation: 'cubic', borderValue: 40 }],
  args: (input) => [planesOf(scatter(input))],
  depths: ['u8', 'f32'],
  channels: [1, 3],
  reference,
  tolerance,
});

const grey = { width: 9, height: 7, channels: 1, depth: 'u8' };
const row = (...values) => ({
  data: Float32Array.from(values),
  width: values.length / 2,
  height: 1,
  channels: 2,
  depth: 'f32',
});

it('takes whole positions in i16', async () => {
  const [input, map] = [noise(grey), scatter({ width: 14, height: 12 }, 'i16')];
  const expected = remapped(input, { interpolation: 'nearest', border: 'reflect' }, map);
  expectClose(await download(remap(upload(input), upload(map), { border: 'reflect' })), expected);
});

it.each(['nearest', 'linear', 'cubic', 'lanczos4'] as const)(
  'gives the border value at bad coordinates: %s',
  async (interpolation) => {
    const image = upload(generate(grey, () => 10));
    const map = upload(row(NaN, 1, 1, NaN, Infinity, 1, 1, -Infinity, 1e20, 1, 1, -1e20, -0, 3));
    for (const border of interpolation === 'linear' ? BORDERS : (['constant'] as const)) {
      const far = border === 'constant' ? 77 : 10;
      expect([...(await read(remap(image, map, { interpolation, border, borderValue: 77 })))]).toEqual([
        77,
        77,
        77,
        77,
        far,
        far,
        10,
      ]);
    }
  },
);

it('rounds half to even', async () => {
  const image = upload(generate(grey, (x) => x));
  expect([...(await read(remap(image, upload(row(0.5, 1, 1.5, 1, 2.5, 1, 3.5, 1)))))]).toEqual([0, 2, 2, 4]);
});

it.each(['linear', 'lanczos4'] as const)('lets no hidden colour bleed: %s', async (interpolation) => {
  const pair = [
    [250, 120, 30, 254],
    [0, 0, 255, 0],
  ];
  const map = generate({ width: 40, height: 1, channels: 2, depth: 'f32' }, () => 0.5);
  const data = await read(
    remap(upload(picture([pair, pair])), upload(map), { interpolation, border: 'replicate' }),
  );
  expect([...data.subarray(0, 4)]).toEqual([250, 120, 30, 127]);
});

it('tiles a map that is larger than one binding', async () => {
  const input = noise({ ...grey, width: 150, height: 140 });
  const map = scatter(input);
  expectClose(
    await download(remap(upload(input, tiled), upload(map, tiled))),
    await download(remap(upload(input), upload(map))),
  );
});

it('runs its example', async () => {
  const [image, map] = remap.definition.example(upload(generate(grey, (x) => 10 + x))) as any[];
  expect((await read(remap(image, map)))[0]).toBe(10);
});

it('names a bad map', () => {
  const image = upload(noise(grey));
  const [plane, narrow] = [9, 8].map((width) => upload(noise({ ...grey, width, depth: 'f32' })));
  const call = (map) => () => remap(image, map);
  expect(call(undefined)).toThrow(failure('argument', /^remap: map must be/));
  expect(call(plane)).toThrow(failure('unsupported', /map .*channels/));
  expect(call([plane])).toThrow(failure('argument', /\[mapX, mapY\]/));
  expect(call([plane, image])).toThrow(failure('unsupported', /map\[1\]/));
  expect(call([plane, narrow])).toThrow(failure('argument', /same size/));
});
