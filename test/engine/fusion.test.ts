import { expect, it } from 'vitest';
import {
  convertTo,
  crop,
  defineOp,
  explain,
  gaussianBlur,
  keep,
  lut,
  merge,
  read,
  split,
  threshold,
} from 'wgcv';
import { context, newContext } from '../support/context.ts';
import { noise, upload } from '../support/host.ts';

const affine = defineOp({
  name: 'affine',
  params: { gain: { type: 'f32', default: 1 }, offset: { type: 'f32', default: 0 } },
  wgsl: 'fn pixel(color: vec4f, at: vec2i) -> vec4f { return color * params.gain + params.offset + f32(at.x % 3); }',
});
const shape = { width: 45, height: 23, channels: 3, depth: 'u8' };
const fused = (image, steps) => steps.reduce((result, step) => step(result), image);
const oneByOne = (image, steps) => steps.reduce((result, step) => keep(step(result)), image);

it('runs six per-pixel ops as one dispatch, with the bytes of six', async () => {
  const image = upload(noise(shape));
  const steps = [
    (x) => convertTo(x, { scale: 1.7, offset: -20 }),
    (x) =>
      lut(
        x,
        Uint8Array.from({ length: 256 }, (_, value) => 255 * (value / 255) ** 0.7),
      ),
    (x) => threshold(x, { thresh: 220, type: 'trunc' }),
    (x) => convertTo(x, { depth: 'f32', scale: 0.31 }),
    (x) => affine(x, { gain: 3.3, offset: 0.1 }),
    (x) => convertTo(x, { depth: 'i16', scale: 97.1 }),
  ];
  const before = context.stats().dispatches;
  const together = await read(fused(image, steps));
  expect(context.stats().dispatches - before).toBe(1);
  expect(together).toEqual(await read(oneByOne(image, steps)));
  expect(context.stats().dispatches - before).toBe(7);
});

it('does not let the compiler reorder float steps', async () => {
  const image = upload(noise({ ...shape, depth: 'f32' }));
  const steps = [1e7, -1e7, 0.3, 1e5].map((offset) => (x) => convertTo(x, { offset }));
  expect(await read(fused(image, steps))).toEqual(await read(oneByOne(image, steps)));
});

it('fuses into the store of a filter, across crops', async () => {
  const image = upload(noise(shape));
  const steps = [
    (x) => gaussianBlur(x, { ksize: 5 }),
    (x) => crop(x, { x: 3, y: 1, width: 37, height: 20 }),
    (x) => affine(x, { gain: 0.8 }),
    (x) => crop(x, { x: 2, y: 5, width: 30, height: 11 }),
    (x) => affine(x, { offset: 4 }),
  ];
  expect(explain(fused(image, steps))).toMatchObject([
    { name: 'gaussianBlur+affine+affine_C3_D0', tile: { x: 5, y: 6, width: 30, height: 11 } },
  ]);
  expect(await read(fused(image, steps))).toEqual(await read(oneByOne(image, steps)));
});

it('fuses branches that meet again', async () => {
  const image = upload(noise(shape));
  const swapped = merge(split(affine(image, { gain: 0.5 })).toReversed());
  expect(explain(swapped)).toHaveLength(1);
  expect(await read(swapped)).toEqual(
    await read(merge(keep(split(keep(affine(image, { gain: 0.5 })))).toReversed())),
  );
});

it('ends a kernel at 32 steps', () => {
  const chain = fused(upload(noise(shape)), Array(70).fill(affine));
  expect(explain(chain).map((pass) => pass.steps.length)).toEqual([6, 32, 32]);
});

it('ends a kernel at the limit on bindings', async () => {
  const few = await newContext({ limits: { maxStorageBuffersPerShaderStage: 4 } });
  const input = noise(shape);
  const invert = (x) =>
    lut(
      x,
      Uint8Array.from({ length: 256 }, (_, value) => 255 - value),
    );
  const chain = fused(upload(input, few), Array(6).fill(invert));
  expect(explain(chain).map((pass) => pass.bindings.length)).toEqual([4, 4, 4]);
  expect(await read(chain)).toEqual(input.data);
  few.dispose();
});

it('computes a shared step once, and waits once for several results', async () => {
  const blurred = gaussianBlur(upload(noise(shape)), { ksize: 5 });
  const levels = [50, 200].map((thresh) => threshold(blurred, { thresh }));
  expect(explain(levels).flatMap((pass) => pass.steps)).toEqual(['gaussianBlur', 'threshold', 'threshold']);
  const values = await read(blurred);
  const before = context.stats();
  const [low, high] = await read(levels);
  expect(context.stats()).toMatchObject({ waits: before.waits + 1, submits: before.submits + 1 });
  expect(low).toEqual(values.map((value) => (value > 50 ? 255 : 0)));
  expect(high).toEqual(values.map((value) => (value > 200 ? 255 : 0)));
});
