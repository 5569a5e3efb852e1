import { expect, it } from 'vitest';
import {
  adjust,
  composite,
  convertColorSpace,
  convertTo,
  fill,
  lut3d,
  parseCube,
  paste,
  read,
  resize,
  toneMap,
} from 'wgcv';
import { COLOR_SPACES } from '../../src/core/format.ts';
import { context } from '../support/context.ts';
import { generate, largestDifference, upload } from '../support/host.ts';
import { mapColors, photoNoise, photoTolerance } from '../support/photo.ts';
import { sweep } from '../support/sweep.ts';

const mirrored = (curve) => (value) => Math.sign(value) * curve(Math.abs(value));
const toLight = mirrored((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
const fromLight = mirrored((v) => (v <= 0.0031308 ? v * 12.92 : 1.055 * v ** (1 / 2.4) - 0.055));
const SRGB_TO_P3 = [
  [0.82246197, 0.17753803, 0],
  [0.0331942, 0.9668058, 0],
  [0.01708263, 0.07239744, 0.91051993],
];

sweep(convertColorSpace, {
  cases: [{ to: 'display-p3' }],
  input: photoNoise,
  reference: (input) =>
    mapColors(input, (color) =>
      SRGB_TO_P3.map((row) => fromLight(row.reduce((sum, weight, c) => sum + weight * toLight(color[c]), 0))),
    ),
  tolerance: photoTolerance,
});

const pixel = (value, colorSpace, depth = 'u8'): any =>
  fill(context, { width: 1, height: 1, channels: 4, alpha: true, value, colorSpace, depth } as any);
const colorOf = async (image) => [...(await read(image))].slice(0, 3);

it.each([
  ['display-p3', [0.9175, 0.2003, 0.1386]],
  ['a98-rgb', [0.8586, 0, 0]],
  ['prophoto-rgb', [0.7023, 0.2757, 0.1036]],
] as const)("sRGB's red is CSS's in %s", async (to, expected) => {
  expect(
    largestDifference(await colorOf(convertColorSpace(pixel([1, 0, 0], 'srgb', 'f32'), { to })), expected),
  ).toBeLessThan(1e-3);
});

it.each(COLOR_SPACES)('floats of %s come back from sRGB, however far outside it', async (space) => {
  const there = convertColorSpace(pixel([0.05, 1.5, 0.2], space, 'f32'), { to: 'srgb' });
  expect(
    largestDifference(await colorOf(convertColorSpace(there, { to: space })), [0.05, 1.5, 0.2]),
  ).toBeLessThan(1e-3);
});

it.each([
  ['srgb', 188, 176],
  ['a98-rgb', 186, 175],
  ['prophoto-rgb', 174, 188],
])("linear light in %s is by the space's own curve", async (colorSpace, half, doubled) => {
  const checks = upload({
    ...generate({ width: 2, height: 2, channels: 3, depth: 'u8' }, (x, y) => 255 * ((x + y) % 2)),
    colorSpace,
  } as any);
  expect(
    largestDifference(await colorOf(resize(checks, { width: 1, height: 1, linearLight: true })), [
      half,
      half,
      half,
    ]),
  ).toBeLessThanOrEqual(0.5 + Number(colorSpace === 'prophoto-rgb'));
  expect((await colorOf(adjust(pixel([128, 128, 128], colorSpace), { exposure: 1 })))[0]).toBe(doubled);
});

it("composite and paste convert the layer to the base's space", async () => {
  for (const op of [composite, paste])
    expect(await colorOf(op(pixel([0, 0, 0], 'display-p3'), pixel([255, 0, 0], 'srgb')))).toEqual([
      234, 51, 35,
    ]);
});

it('a look is applied in the space that it was made for', async () => {
  const swap = { size: 2, data: [0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0, 1, 1, 1] };
  const red = convertColorSpace(pixel([200, 60, 40], 'srgb'), { to: 'display-p3' });
  expect(
    largestDifference(await colorOf(convertColorSpace(lut3d(red, swap), { to: 'srgb' })), [40, 60, 200]),
  ).toBeLessThanOrEqual(1);
  expect(await colorOf(lut3d(red, swap, { colorSpace: 'display-p3' }))).toEqual(
    (await colorOf(red)).toReversed(),
  );
});

it.each([
  ['LUT_IN_VIDEO_RANGE', [16, 125, 234]],
  ['LUT_OUT_VIDEO_RANGE', [0, 131, 255]],
  ['LUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE', [0, 128, 255]],
])('an identity with %j', async (flags, expected) => {
  const graded = lut3d(pixel([0, 128, 255], 'srgb'), parseCube(`LUT_1D_SIZE 2\n${flags}\n0 0 0\n1 1 1`));
  expect(largestDifference(await colorOf(graded), expected)).toBeLessThanOrEqual(1);
});

const ramp = (peak) =>
  generate({ width: 100, height: 1, channels: 3, depth: 'f32' }, (x, _, c) =>
    fromLight((peak * x * [1, 0.6, 0.3][c]) / 99),
  );

it('toneMap lands the peak on white, and keeps order, hue and midtones', async () => {
  const host = ramp(4);
  const mapped = [...(await read(toneMap(upload(host))))];
  const reds = mapped.filter((_, index) => index % 3 === 0);
  expect(reds.every((red, x) => x === 0 || red > reds[x - 1])).toBe(true);
  expect(reds.at(-1)).toBeCloseTo(1, 4);
  expect(mapped.slice(0, 36)).toEqual(Array.from(host.data.slice(0, 36)));
  expect(toLight(mapped.at(-2)) / toLight(mapped.at(-3))).toBeCloseTo(0.6, 3);
});

it('toneMap changes nothing that is in range already', async () => {
  const host = ramp(0.999);
  expect(await read(toneMap(upload(host)))).toEqual(host.data);
});

it('toneMap with fade ends an edit in floats as the edit ends in bytes', async () => {
  const colors = [140, 175, 230, 224, 172, 140, 30, 60, 20];
  const bytes = upload({ width: 3, height: 1, channels: 3, depth: 'u8', data: Uint8Array.from(colors) });
  const floats = adjust(convertTo(bytes, { depth: 'f32', scale: 1 / 255 }), { exposure: 1.5 });
  const faded = convertTo(toneMap(floats, { fade: true }), { depth: 'u8', scale: 255 });
  expect(await read(faded)).toEqual(await read(adjust(bytes, { exposure: 1.5 })));
});
