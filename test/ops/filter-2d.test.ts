import { expect, it } from 'vitest';
import { filter2D, read, sepFilter2D } from 'wgcv';
import { failure, generate, noise, picture, upload } from '../support/host.ts';
import { cvDepth, filtered, toMat } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const weights = (width) => [
  ...noise({ width, height: 1, channels: 1, depth: 'f32' }, width, [-1 / width, 3 / width]).data,
];
const tolerance = (input, { depth = input.depth }) => (depth === 'f32' ? { ofPeak: 1e-5 } : { within: 1 });

function correlated(input, options) {
  const {
    kernel,
    ksize = [3, 3],
    anchor = { x: -1, y: -1 },
    depth = input.depth,
    delta = 0,
    border,
  } = options;
  const mat = toMat({
    data: new Float32Array(kernel),
    width: ksize[0],
    height: ksize[1],
    channels: 1,
    depth: 'f32',
  });
  const result = filtered(input, border, Math.max(...ksize), (dst, src, mode) =>
    cv.filter2D(src, dst, cvDepth(depth), mat, new cv.Point(anchor.x, anchor.y), delta, mode),
  );
  mat.delete();
  return result;
}

sweep(filter2D, { channels: [1, 4], cases: [{ kernel: weights(9) }], reference: correlated, tolerance });
sweep(filter2D, {
  title: 'off centre',
  depths: ['u8', 'f32'],
  channels: [3],
  cases: [
    { kernel: weights(48), ksize: [8, 6], anchor: { x: 7, y: 1 }, depth: 'f32', delta: 9 },
    { kernel: weights(2), ksize: [2, 1] },
  ],
  reference: correlated,
  tolerance,
});
sweep(sepFilter2D, {
  depths: ['u8', 'f32'],
  channels: [3],
  cases: [
    { kernelX: weights(4), kernelY: weights(3), delta: 9 },
    { kernelX: weights(7), kernelY: weights(2), anchor: { x: 1, y: 0 }, depth: 'f32' },
  ],
  reference: (input, { kernelX, kernelY, ...rest }) =>
    correlated(input, {
      ...rest,
      kernel: kernelY.flatMap((down) => kernelX.map((across) => across * down)),
      ksize: [kernelX.length, kernelY.length],
    }),
  tolerance,
});

it.each([
  [[0.25, 0.5, 0.25], {}, [100, 100, 100, 128]],
  [[0.25, 0.5, 0.25], { delta: 10, depth: 'f32' }, [110, 110, 110, 0.5]],
  [[-1, 2, -1], {}, [0, 200, 200, 255]],
])('weights a picture by alpha only if %j averages: %j', async (kernel, options: object, expected) => {
  const hidden = [255, 0, 0, 0];
  const image = upload(picture([[hidden, [100, 100, 100, 255], hidden]]));
  const results = [
    filter2D(image, { kernel, ksize: [3, 1], ...options }),
    sepFilter2D(image, { kernelX: kernel, kernelY: [1], ...options }),
  ];
  for (const result of results) expect([...(await read(result)).subarray(4, 8)]).toEqual(expected);
});

it('spreads a NaN no further than the kernel', async () => {
  const spot = generate({ width: 9, height: 9, channels: 1, depth: 'f32' }, (x, y) =>
    x === 4 && y === 4 ? NaN : 1,
  );
  expect((await read(filter2D(upload(spot), { kernel: weights(4) }))).filter(Number.isNaN)).toHaveLength(4);
});

it('names a bad argument', () => {
  const image = upload(picture([[[0, 0, 0, 0]]]));
  expect(() => filter2D(image, { kernel: [1, 2] })).toThrow(failure('argument', /square.*ksize/));
  expect(() => filter2D(image, { kernel: [1, 2], ksize: 3 })).toThrow(failure('argument', /3 × 3 numbers/));
  expect(() => filter2D(image, { kernel: [1], anchor: { x: 1, y: 0 } })).toThrow(
    failure('argument', /anchor/),
  );
  expect(() => sepFilter2D(image, { kernelX: weights(4096), kernelY: [1] })).toThrow(
    failure('limit', /4095/),
  );
});
