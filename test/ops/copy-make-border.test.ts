import { expect, it } from 'vitest';
import { copyMakeBorder, read } from 'wgcv';
import { failure, picture, upload } from '../support/host.ts';
import { cvBorder, cvScalar, opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

sweep(copyMakeBorder, {
  cases: ({ channels }) => [
    { top: 7, bottom: 2, left: 5, right: 19, borderValue: [300, -7, 2.5, 90].slice(0, channels) },
  ],
  reference: (input, { top, bottom, left, right, border, borderValue }) =>
    opencv([input], (dst, src) =>
      cv.copyMakeBorder(src, dst, top, bottom, left, right, cvBorder(border), cvScalar(borderValue)),
    ),
});

it('gives a picture a transparent border by default, and an opaque one for a colour', async () => {
  const image = upload(picture([[[1, 2, 3, 4]]]));
  expect([...(await read(copyMakeBorder(image, { left: 1 })))]).toEqual([0, 0, 0, 0, 1, 2, 3, 4]);
  const framed = copyMakeBorder(image, { bottom: 1, borderValue: [9, 8, 7] });
  expect([...(await read(framed))]).toEqual([1, 2, 3, 4, 9, 8, 7, 255]);
  expect(() => copyMakeBorder(image, { top: -1 })).toThrow(failure('argument', /top/));
  expect(() => copyMakeBorder(image, { top: 2 ** 40 })).toThrow(failure('limit'));
});
