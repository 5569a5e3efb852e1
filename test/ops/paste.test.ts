import { expect, it } from 'vitest';
import { fill, keep, paste, read } from 'wgcv';
import { context } from '../support/context.ts';
import { failure, generate, noise, upload } from '../support/host.ts';
import { sweep } from '../support/sweep.ts';

const shorter = (input) => ({ ...input, height: Math.ceil(input.height * 0.7) });

sweep(paste, {
  cases: (input) => [
    { x: 5, y: -2 },
    { x: -3, y: 4, mask: noise({ ...shorter(input), channels: 1, depth: 'u8' }, 3, [0, 3]) },
  ],
  args: (input) => [noise(shorter(input), 2)],
  reference: (base, { x: left, y: top, mask }, patch) =>
    generate(base, (x, y, channel) => {
      const inside = x >= left && y >= top && x < left + patch.width && y < top + patch.height;
      const place = (y - top) * patch.width + x - left;
      return inside && (!mask || mask.data[place])
        ? patch.data[place * base.channels + channel]
        : base.data[(y * base.width + x) * base.channels + channel];
    }),
});

it('shows no old pixels through a mask', async () => {
  const size = { width: 4, height: 1 };
  keep(fill(context, { ...size, value: 255 })).dispose();
  const mask = upload(generate({ ...size, channels: 1, depth: 'u8' }, (x) => x % 2));
  const pasted = paste(fill(context, size), fill(context, { ...size, value: 7 }), { mask });
  expect([...(await read(pasted))]).toEqual([0, 7, 0, 7]);
});

it('ignores a patch that is far outside, and refuses a wrong patch or mask', async () => {
  const base = fill(context, { width: 2, height: 1, value: 1 });
  const patch = fill(context, { width: 1, height: 1, value: 9 });
  expect([...(await read(paste(base, patch, { x: 2 ** 32 })))]).toEqual([1, 1]);
  expect(() => paste(base, patch, { mask: base })).toThrow(failure('argument', /size of the patch/));
  const floats: any = fill(context, { width: 1, height: 1, depth: 'f32' });
  expect(() => paste(base, floats)).toThrow(failure('argument', /same depth/));
});
