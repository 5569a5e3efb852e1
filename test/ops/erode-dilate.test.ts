import { expect, it } from 'vitest';
import { convertTo, dilate, erode, explain, read } from 'wgcv';
import { elementOf } from '../../src/ops/morphology/element.ts';
import { context } from '../support/context.ts';
import { download, expectClose, failure, generate, noise, picture, random, upload } from '../support/host.ts';
import { morphology } from '../support/morphology.ts';
import { FULL_MATRIX } from '../support/platform.ts';
import { sweep } from '../support/sweep.ts';

const depths = ['u8', 'u16', 'i16', 'f32'];
const dilated = (input, options) => morphology('dilate', input, options);
const eroded = (input, options) => morphology('erode', input, options);

sweep(dilate, { depths, channels: [1, 3], cases: [{ ksize: [8, 5] }], reference: dilated });
sweep(erode, {
  depths,
  channels: [2, 4],
  cases: [{ ksize: [7, 6], shape: 'ellipse', iterations: 2 }],
  reference: eroded,
});
sweep(erode, {
  title: 'with small shapes',
  depths: ['u8'],
  channels: [4],
  cases: [{ ksize: [3, 2], kernel: [1, 0, 0, 0, 0, 1], border: 'constant', borderValue: [9, 80, 160, 250] }],
  reference: eroded,
});

const grey = { width: 150, height: 120, channels: 1, depth: 'u8' };

it('matches OpenCV on lone specks, which show each tap', async () => {
  const next = random(3);
  const input = generate(grey, () => (next() < 0.002 ? 20 + next() * 235 : 0));
  const image = upload(input);
  const cases: any[] = [6, 7, 10, 11, 15, 16, 46, [101, 9], [5, 400]].map((ksize) => ({ ksize }));
  cases.push({ ksize: 4, iterations: 5 }, { ksize: 21, borderValue: 90 }, { ksize: [9, 12], shape: 'cross' });
  for (let side = 6; side < 30; side++) cases.push({ ksize: [side, 35 - side], shape: 'ellipse' });
  if (FULL_MATRIX) {
    for (const shape of ['rect', 'ellipse', 'cross']) {
      for (const ksize of [1, 2, 3, 5, [5, 1], [1, 4]])
        cases.push({ shape, ksize, iterations: 1 + (cases.length % 2) });
    }
  }
  for (const options of cases) {
    expectClose(await download(dilate(image, options)), dilated(input, options), {}, JSON.stringify(options));
  }
});

it.runIf(FULL_MATRIX).each(['i8', 'i32'])('orders signed %s, which OpenCV refuses', async (depth) => {
  const image = upload(generate({ ...grey, width: 4, height: 1, depth }, (x) => [-128, -5, -9, 127][x]));
  expect([...(await read(dilate(image)))]).toEqual([-5, -5, 127, 127]);
  expect([...(await read(erode(image)))]).toEqual([-128, -128, -9, -9]);
});

it('takes few passes for a large rectangle, and compiles nothing as its size moves', async () => {
  const image = upload(noise(grey));
  expect([5, 15, 101].map((ksize) => explain(dilate(image, { ksize })).length)).toEqual([1, 2, 4]);
  await read(dilate(image, { ksize: 15 }));
  const { pipelines } = context.stats();
  await read([6, 7, 17, 50].map((ksize) => dilate(image, { ksize })));
  expect(context.stats().pipelines).toBe(pipelines);
});

it('keeps alpha, and never lets hidden colour win', async () => {
  const row = [
    [10, 90, 30, 255],
    [20, 80, 30, 7],
    [255, 0, 255, 0],
  ];
  const image = upload(picture([row]));
  expect([...(await read(dilate(image)))]).toEqual([20, 90, 30, 255, 20, 90, 30, 7, 255, 0, 255, 0]);
  const floats = erode(convertTo(image, { depth: 'f32' }), { ksize: 9, shape: 'ellipse' });
  expect([...(await read(convertTo(floats, { depth: 'u8' })))]).toEqual([
    10, 80, 30, 255, 10, 80, 30, 7, 255, 0, 255, 0,
  ]);
});

it('changes nothing with no iterations', async () => {
  const input = noise(grey);
  expect(await read(erode(upload(input), { iterations: 0 }))).toEqual(input.data);
});

it('names a bad argument', () => {
  const image = upload(noise(grey));
  expect(() => erode(image, { kernel: [1, 1, 1] })).toThrow(failure('argument', /^erode: kernel.*ksize/));
  expect(() => erode(image, { kernel: [0, 0, 0, 0] })).toThrow(failure('argument', /not all zero/));
  expect(() => erode(image, { kernel: [1], shape: 'cross' })).toThrow(failure('argument', /shape/));
  expect(() => erode(image, { ksize: 256, shape: 'ellipse' })).toThrow(failure('limit', /255/));
  expect(() => erode(image, { ksize: 99, iterations: 99 })).toThrow(failure('limit', /4095/));
});

it('covers any shape exactly, and a round one with few taps', () => {
  const next = random(4);
  const covered = ({ passes }) =>
    passes.reduce(
      (places, { offsets }) =>
        places.flatMap(([x, y]) =>
          [...offsets].flatMap((dx, at) => (at % 2 ? [] : [[x + dx, y + offsets[at + 1]]])),
        ),
      [[0, 0]],
    );
  for (let trial = 0; trial < 200; trial++) {
    const [width, height] = [1 + Math.floor(8 * next()), 6 + Math.floor(14 * next())];
    const starts = Array.from({ length: width }, () => Math.floor(next() * (height - 3)));
    const ends = starts.map((start) => start + 2 + Math.floor(next() * (height - 2 - start)));
    const kernel = Array.from({ length: width * height }, (_, at) =>
      Number(at / width >= starts[at % width] && Math.floor(at / width) <= ends[at % width]),
    );
    const marked = kernel.map(() => 0);
    for (const [x, y] of covered(elementOf(kernel, [width, height], 1)))
      marked[(y + (height >> 1)) * width + x + (width >> 1)] = 1;
    expect(marked).toEqual(kernel);
  }
  expect(elementOf('ellipse', [15, 15], 1).passes.map(({ offsets }) => offsets.length / 2)).toEqual([5, 39]);
});
