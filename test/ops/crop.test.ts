import { expect, it } from 'vitest';
import { crop } from 'wgcv';
import { failure, noise, upload } from '../support/host.ts';
import { cropHost } from '../support/mat.ts';
import { sweep } from '../support/sweep.ts';

sweep(crop, {
  cases: ({ width, height }) =>
    [0, 1, 2, 5].map((step) => {
      const [x, y] = [Math.min(step, width - 1), Math.min(step, height - 1)];
      return { x, y, width: Math.ceil((width - x) * 0.9), height: height - y };
    }),
  reference: (input, { x, y, width, height }) => cropHost(input, x, y, width, height),
});

it('refuses a rectangle that leaves the image', () => {
  const image = upload(noise({ width: 8, height: 8, channels: 1, depth: 'u8' }));
  expect(() => crop(image, { x: 4, y: 0, width: 5, height: 1 })).toThrow(
    failure('argument', /x \+ width.*8, got 9/),
  );
  expect(() => crop(image, { x: -1, y: 0, width: 5, height: 1 })).toThrow(failure('argument', /^crop: x/));
});
