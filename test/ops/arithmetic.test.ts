import { describe, expect, it } from 'vitest';
import * as w from 'wgcv';
import { saturate } from '../../src/core/format.ts';
import { download, expectClose, failure, generate, infoOf, noise, picture, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const second = (host) => [noise(host, 2)];
const row = (depth, values) =>
  generate({ width: values.length, height: 1, channels: 1, depth }, (x) => values[x]);
const line = (depth, values) => upload(row(depth, values));
const values = async (image) => [...(await w.read(image))];
const scalar = (list) => generate({ width: 1, height: 4, channels: 1, depth: 'f64' }, (_, y) => list[y]);
const rounding = ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-6 } : { within: 1 });
const DEPTHS = FULL_MATRIX ? w.add.definition.depths : ['u8'];
const EXACT = {
  add: 'add',
  subtract: 'subtract',
  absdiff: 'absdiff',
  min: 'min',
  max: 'max',
  bitwiseAnd: 'bitwise_and',
  bitwiseOr: 'bitwise_or',
  bitwiseXor: 'bitwise_xor',
};

for (const [name, theirs] of Object.entries(EXACT)) {
  sweep(w[name], {
    args: second,
    channels: name === 'add' ? undefined : [3],
    reference: (a, _, b) => opencv([a, b], (dst, x, y) => cv[theirs](x, y, dst)),
  });
}
sweep(w.bitwiseNot, { channels: [1], reference: (a) => opencv([a], (dst, x) => cv.bitwise_not(x, dst)) });
for (const name of ['multiply', 'divide']) {
  sweep(w[name], {
    args: second,
    channels: [2],
    cases: [{ scale: 1 }, { scale: 1 / 256 }],
    reference: (a, { scale }, b) => opencv([a, b], (dst, x, y) => cv[name](x, y, dst, scale)),
    tolerance: (host) => (['u8', 'i8', 'i32'].includes(host.depth) ? {} : rounding(host)),
  });
}
sweep(w.addWeighted, {
  args: second,
  channels: [4],
  cases: [{ weights: [0.7, -0.45], offset: 10.2 }],
  reference: (a, { weights, offset }, b) =>
    opencv([a, b], (dst, x, y) => cv.addWeighted(x, weights[0], y, weights[1], offset, dst)),
  tolerance: rounding,
});
sweep(w.blendLinear, {
  depths: ['u8', 'f32'],
  channels: [3],
  args: (host) => [
    noise(host, 2),
    ...[3, 4].map((seed) => noise({ ...host, channels: 1, depth: 'f32' }, seed, [0, 1])),
  ],
  reference: (a, _, ...rest) => opencv([a, ...rest], (dst, ...mats) => cv.blendLinear(...mats, dst)),
  tolerance: rounding,
});
const COMPARISONS = { '==': 'EQ', '!=': 'NE', '<': 'LT', '<=': 'LE', '>': 'GT', '>=': 'GE' };
sweep(w.compare, {
  depths: ['u8', 'f32'],
  channels: [2],
  args: second,
  cases: [{ op: '<=' }, { op: '>' }],
  reference: (a, { op }, b) =>
    opencv([a, b], (dst, x, y) => cv.compare(x, y, dst, cv[`CMP_${COMPARISONS[op]}`])),
});
sweep(w.inRange, {
  channels: [3],
  input: (shape) => noise(shape, 1, [0, 100]),
  cases: [{ lower: [10.4, -5, 20], upper: [80.6, 70, 300] }],
  reference: (a, { lower, upper }) =>
    opencv([a, scalar([...lower, 0]), scalar([...upper, 0])], (dst, ...mats) => cv.inRange(...mats, dst)),
});
sweep(w.normalize, {
  channels: [1, 4],
  cases: [{ min: 10, max: 120, depth: 'u8' }],
  reference: (a, { min, max }) =>
    opencv([a], (dst, x) => cv.normalize(x, dst, min, max, cv.NORM_MINMAX, cv.CV_8U)),
  tolerance: { within: 1 },
});
sweep(w.transform, {
  depths: ['u8', 'i16', 'f32'],
  channels: [3],
  cases: [{ matrix: [0.4, 0.7, 0.2, 5, -0.3, 1, 0.1, 0, 0, 0.5, 0.5, -9] }, { matrix: [0.3, 0.6, 0.1] }],
  reference(a, { matrix }) {
    const width = Math.min(matrix.length, 4);
    const table = { ...row('f64', matrix), width, height: matrix.length / width };
    return opencv([a, table], (dst, x, m) => cv.transform(x, dst, m));
  },
  tolerance: rounding,
});
for (const name of ['exp', 'log', 'sqrt']) {
  sweep(w[name], {
    channels: [2],
    input: (shape) => noise(shape, 1, [-3, 9]),
    reference: (a) => opencv([a], (dst, x) => cv[name](x, dst)),
    tolerance: { ofPeak: 1e-5 },
  });
}
sweep(w.pow, {
  depths: ['u8', 'i16', 'f32'],
  channels: [2],
  input: (shape) => noise(shape, 1, [shape.depth === 'u8' ? 0 : -40, 40]),
  cases: ({ depth }) => [3, -1, depth === 'f32' ? 2.2 : 0].map((power) => ({ power })),
  reference: (a, { power }) => opencv([a], (dst, x) => cv.pow(x, power, dst)),
  tolerance: ({ depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : {}),
});

it.each([0, 0.9, 1.1, 2, -0.5, -1, -2])('raises every byte to %d', async (power) => {
  const bytes = generate({ width: 256, height: 1, channels: 1, depth: 'u8' }, (x) => x);
  const whole = opencv([bytes], (dst, x) => cv.pow(x, Math.round(power), dst)).data;
  const real = bytes.data.map((value) => saturate(value ** power, 'u8'));
  expect([...(await w.read(w.pow(upload(bytes), { power })))]).toEqual([...(power % 1 ? real : whole)]);
});

// The reference is in doubles.
const inDoubles = (a, b, value) => ({
  ...a,
  depth: 'f32',
  data: Float32Array.from(a.data, (x: number, index) => value(x, b.data[index])),
});
const angles = {
  cases: [{ degrees: false }, { degrees: true }],
  channels: [2],
  args: second,
  tolerance: { ofPeak: 1e-6 },
};
const unit = (degrees) => (degrees ? Math.PI / 180 : 1);
sweep(w.cartToPolar, {
  ...angles,
  depths: ['i16', 'f32'],
  reference: (a, { degrees }, b) => [
    inDoubles(a, b, Math.hypot),
    inDoubles(a, b, (x, y) => (Math.atan2(y, x) + (y < 0 ? 2 * Math.PI : 0)) / unit(degrees)),
  ],
});
sweep(w.polarToCart, {
  ...angles,
  depths: ['f32'],
  reference: (a, { degrees }, b) =>
    [Math.cos, Math.sin].map((wave) => inDoubles(a, b, (r, t) => r * wave(t * unit(degrees)))),
});

describe('arithmetic', () => {
  it.each(DEPTHS)('takes fractional and out-of-range scalars on %s as OpenCV does', async (depth) => {
    const host = noise({ width: 33, height: 9, channels: 4, depth });
    const image = upload(host);
    const list = [1.5, -20, 300, 70000.25];
    for (const [name, theirs] of Object.entries({ ...EXACT, multiply: 'multiply', divide: 'divide' })) {
      const expected = opencv([host, scalar(list)], (dst, x, y) => cv[theirs](x, y, dst));
      const rounded = !(name in EXACT) && depth === 'f32';
      expectClose(await download(w[name](image, list)), expected, rounded ? rounding(host) : {}, name);
    }
  });

  it('compares integers with any number', async () => {
    for (const depth of FULL_MATRIX ? ['u8', 'i32'] : ['u8']) {
      const list = [infoOf(depth).min, 10, 11, infoOf(depth).max];
      for (const [index, op] of Object.keys(COMPARISONS).entries()) {
        for (const b of [10, 10.5, 10.7, -1e12, 1e12]) {
          const expected = list.map((a) =>
            [a === b, a !== b, a < b, a <= b, a > b, a >= b][index] ? 255 : 0,
          );
          expect(await values(w.compare(line(depth, list), b, { op } as any)), `${op} ${b}`).toEqual(
            expected,
          );
        }
      }
    }
  });

  it('divides every pair of bytes as OpenCV does, zero included', async () => {
    const [a, b] = [0, 1].map((axis) =>
      generate({ width: 256, height: 256, channels: 1, depth: 'u8' }, (...at) => at[axis]),
    );
    expectClose(
      await download(w.divide(upload(a), upload(b))),
      opencv([a, b], (dst, x, y) => cv.divide(x, y, dst)),
    );
  });

  it.runIf(FULL_MATRIX)('rounds i32 quotients that tie to even', async () => {
    const odd = noise({ width: 64, height: 64, channels: 1, depth: 'i32' }, 5, [-1e7, 1e7]);
    const b = noise(odd, 6, [1, 100]);
    const a = { ...odd, data: odd.data.map((value, index) => (value | 1) * b.data[index]) };
    const expected = opencv([a, b], (dst, x, y) => cv.divide(x, y, dst, 0.5));
    expectClose(await download(w.divide(upload(a), upload(b), { scale: 0.5 })), expected);
  });

  it('gives the edge values', async () => {
    expect(await values(w.divide(line('f32', [1, -1, 0]), 0))).toEqual([Infinity, -Infinity, NaN]);
    expect(await values(w.divide(line('i32', [2147483647, 21, 35, 5]), line('i32', [2, 14, 14, 0])))).toEqual(
      [1073741824, 2, 2, 0],
    );
    expect(await values(w.pow(line('i32', [1289, -1289, 1291, -9999]), { power: 3 }))).toEqual([
      1289 ** 3,
      -(1289 ** 3),
      2 ** 31 - 1,
      -(2 ** 31),
    ]);
    expect(await values(w.pow(line('u8', [0, 16, 200]), { power: 0.5 }))).toEqual([0, 4, 14]);
    expect(await values(w.log(line('f32', [0, -1, 1])))).toEqual([-Infinity, NaN, 0]);
    expect(await values(w.inRange(line('u8', [0, 255]), { lower: 256, upper: 300 }))).toEqual([0, 0]);
    expect(await values(w.normalize(line('u8', [7, 7]), { min: 3 }))).toEqual([3, 3]);
    expect(
      await values(w.phase(line('f32', [0, 0, -1, 1]), line('f32', [0, 1, 0, -1]), { degrees: true })),
    ).toEqual([0, 90, 180, 315]);
    expect((await values(w.magnitude(line('i16', [3]), line('i16', [-4]))))[0]).toBeCloseTo(5, 5);
  });

  it("works on a picture's colour, and carries its alpha", async () => {
    const image = upload(
      picture([
        [
          [10, 20, 30, 128],
          [40, 50, 61, 255],
        ],
      ]),
    );
    expect(await values(w.subtract(image, image))).toEqual([0, 0, 0, 128, 0, 0, 0, 255]);
    expect(await values(w.bitwiseAnd(image, line('u8', [255, 0])))).toEqual([10, 20, 30, 128, 0, 0, 0, 255]);
    expect(await values(w.compare(image, 20, { op: '>' }))).toEqual([0, 0, 255, 128, 255, 255, 255, 255]);
    expect(await values(w.inRange(image, { lower: 0, upper: 100 }))).toEqual([255, 255]);
    expect(await values(w.inRange(image, { lower: [0, 0, 0, 200], upper: 100 }))).toEqual([0, 255]);
    expect(await values(w.normalize(image))).toEqual([0, 50, 100, 128, 150, 200, 255, 255]);
    expect(await values(w.transform(image, { matrix: [0, 0, 1, 0, 1, 0, 1, 0, 0] }))).toEqual([
      30, 20, 10, 128, 61, 50, 40, 255,
    ]);
  });

  it('fuses across inputs, on volumes, and changes no byte', async () => {
    const [a, b, c] = [1, 2, 3].map((seed) =>
      upload(noise({ width: 9, height: 5, slices: 3, channels: 1, depth: 'u8' }, seed)),
    );
    const chain = (step) => w.max(step(w.multiply(step(w.absdiff(a, b)), 1.5)), step(w.add(c, -20)));
    const fused = chain((image) => image);
    expect(w.explain(fused)).toHaveLength(1);
    expect(fused.slices).toBe(3);
    expect(await values(fused)).toEqual(await values(chain(w.keep)));
    expect(Math.max(...(await values(w.normalize(fused, { depth: 'f32' }))))).toBe(1);
  });

  it('names what is wrong with an operand', () => {
    const a = line('u8', [1, 2]);
    expect(() => w.add(a, line('u8', [1]))).toThrow(failure('argument', /^add: b .* same size/));
    expect(() => w.add(a, line('u16', [1, 2]))).toThrow(failure('argument', /same depth/));
    expect(() => w.add(a, w.merge([a, a]))).toThrow(failure('argument', /one channel/));
    expect(() => w.add(a, '1' as any)).toThrow(failure('argument', /GpuImage, a number/));
    expect(() => w.transform(a, { matrix: [1, 2, 3, 4] })).toThrow(
      failure('argument', /rows must be 2 or 4/),
    );
  });
});
