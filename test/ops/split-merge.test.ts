import { expect, it } from 'vitest';
import { explain, merge, read, split } from 'wgcv';
import { ALL_DEPTHS } from '../../src/core/format.ts';
import { failure, generate, noise, upload } from '../support/host.ts';
import { sweep } from '../support/sweep.ts';

const channelsOf = (input, first, channels) =>
  generate(
    { ...input, channels },
    (x, y, c) => input.data[(y * input.width + x) * input.channels + first + c],
  );
const planesOf = (input) => Array.from({ length: input.channels }, (_, c) => channelsOf(input, c, 1));

sweep(split, { channels: [3], reference: planesOf });
sweep(split, { title: 'by channel count', depths: ['u8'], channels: [1, 2, 4], reference: planesOf });

// The sweep passes an image first, and merge takes a list.
const mergeParts = Object.assign((_, parts) => merge(parts), { definition: merge.definition });
const reference = (input) => input;
sweep(mergeParts, { channels: [3], args: (input) => [planesOf(input)], reference });
sweep(mergeParts, {
  title: 'of several channels each',
  depths: ['u8', 'f64'],
  channels: [4],
  cases: [{ head: 3 }, { head: 2 }, { head: 1 }],
  args: (input, { head }) => [[channelsOf(input, 0, head), channelsOf(input, head, 4 - head)]],
  reference,
});

it.each([ALL_DEPTHS[0], 'f64'])('puts a split %s volume together again in one pass', async (depth) => {
  const input = noise({ width: 5, height: 3, slices: 2, channels: 4, depth });
  const merged = merge(split(upload(input)), { alpha: true });
  expect([merged.alpha, merged.slices, explain(merged).length]).toEqual([true, 2, 1]);
  expect(await read(merged)).toEqual(input.data);
});

it('names what cannot be merged', () => {
  const image = (changes = {}) =>
    upload(noise({ width: 2, height: 2, channels: 1, depth: 'u8', ...changes }));
  expect(() => merge([])).toThrow(failure('argument', /^merge: images must be an array/));
  expect(() => merge([image(), image({ width: 3 })])).toThrow(failure('argument', /images\[1\].*size/));
  expect(() => merge([image(), image({ depth: 'i8' })])).toThrow(failure('argument', /images\[1\].*depth/));
  expect(() => merge([image(), image({ channels: 4 })])).toThrow(failure('argument', /at most 4.*got 5/));
  expect(() => merge([image()], { alpha: true })).toThrow(failure('argument', /4 with alpha/));
});
