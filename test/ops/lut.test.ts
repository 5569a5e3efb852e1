import { expect, it } from 'vitest';
import { lut, read } from 'wgcv';
import { ALL_DEPTHS } from '../../src/core/format.ts';
import { failure, generate, noise, picture, upload } from '../support/host.ts';
import { opencv } from '../support/mat.ts';
import { cv } from '../support/opencv.ts';
import { sweep } from '../support/sweep.ts';

const tableOf = (depth, channels) => noise({ width: 256, height: 1, channels, depth }, 7);

function sweepTable(depth, asImage, shared, narrowed) {
  const table = (input) => tableOf(depth, shared ? 1 : input.channels);
  sweep(lut, {
    title: `with ${shared ? 'one' : 'a channel’s own'} ${depth} ${asImage ? 'image' : 'array'}`,
    ...narrowed,
    args: (input) => [asImage ? table(input) : table(input).data],
    reference: (input) => opencv([input, table(input)], (dst, src, entries) => cv.LUT(src, entries, dst)),
  });
}

sweepTable('u8', false, true, {});
for (const depth of ALL_DEPTHS) sweepTable(depth, false, false, { depths: ['u8'], channels: [3] });
sweepTable('u8', true, true, { depths: ['u8'], channels: [4] });
for (const depth of ['i16', 'f64']) sweepTable(depth, true, false, { depths: ['i8'], channels: [2] });

const ramp = (gain) => Array.from({ length: 256 }, (_, value) => value * gain);
const pixel = () => upload(picture([[[1, 3, 200, 51]]]));

it('rounds and saturates a plain array, and carries alpha', async () => {
  expect([...(await read(lut(pixel(), ramp(1.5))))]).toEqual([2, 4, 255, 51]);
});

it('rescales alpha to the table’s depth', async () => {
  expect([...(await read(lut(pixel(), Uint16Array.from(ramp(2)))))]).toEqual([2, 6, 400, 51 * 257]);
  expect([...(await read(lut(pixel(), Float64Array.from(ramp(2)))))]).toEqual([2, 6, 400, 0.2]);
});

it('copies the table, and takes a volume', async () => {
  const table = Uint8Array.from(ramp(2));
  const volume = generate({ width: 1, height: 1, slices: 2, channels: 1, depth: 'u8' }, (_, y) => y + 1);
  const result = lut(upload(volume), table);
  table.fill(0);
  expect([...(await read(result))]).toEqual([2, 4]);
});

it('names a bad table', () => {
  const image = pixel();
  expect(() => lut(image, [1, 2])).toThrow(failure('argument', /^lut: table must be 256, 768 or 1024/));
  expect(() => lut(image, ramp(1).with(9, NaN))).toThrow(failure('argument', /table\[9\]/));
  expect(() => lut(image, new Uint32Array(256))).toThrow(failure('argument', /Uint32Array/));
  expect(() => lut(image, image)).toThrow(failure('argument', /256 × 1/));
});
