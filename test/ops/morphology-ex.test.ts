import { expect, it } from 'vitest';
import { morphologyEx, read } from 'wgcv';
import { picture, upload } from '../support/host.ts';
import { morphology } from '../support/morphology.ts';
import { sweep } from '../support/sweep.ts';

sweep(morphologyEx, {
  depths: ['u8'],
  channels: [4],
  cases: ['open', 'close', 'gradient', 'tophat', 'blackhat'].map((op, index) => ({
    op,
    ksize: [7, 4],
    shape: 'ellipse',
    iterations: 1 + (index % 2),
    border: 'constant',
  })),
  reference: (input, options) => morphology(options.op, input, options),
});

it('outlines a picture’s visible colour and keeps its alpha', async () => {
  const image = upload(
    picture([
      [
        [10, 90, 30, 255],
        [20, 70, 30, 7],
        [255, 0, 255, 0],
      ],
    ]),
  );
  const pixels = await read(morphologyEx(image, { op: 'gradient' }));
  expect([...pixels]).toEqual([10, 20, 0, 255, 10, 20, 0, 7, 0, 0, 0, 0]);
});
