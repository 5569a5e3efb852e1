import { expect, it } from 'vitest';
import { convertScaleAbs, fromArray, read } from 'wgcv';
import { context } from '../support/context.ts';
import { noise } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

sweep(convertScaleAbs, {
  cases: [
    { scale: 1, offset: 0 },
    { scale: -1.7, offset: 60.2 },
  ],
  input: (shape) => noise(shape, 1, [-300, 300]),
  reference: (input, { scale, offset }) =>
    opencv([input], (dst, src) => cv.convertScaleAbs(src, dst, scale, offset)),
  tolerance: (_, { scale }) => ({ within: scale === 1 ? 0 : 1 }),
});

it.each([Float32Array, Float64Array])("rescales a picture's alpha, and turns NaN into 0", async (Floats) => {
  const data = new Floats([-20, NaN, -1e30, 0.2]);
  const image = fromArray(context, data, { width: 1, height: 1, channels: 4, alpha: true });
  expect([...(await read(convertScaleAbs(image, { scale: 2 })))]).toEqual([40, 0, 255, 51]);
});
