import { expect, it } from 'vitest';
import { defineOp, explain, keep, read } from 'wgcv';
import { saturate } from '../../src/core/format.ts';
import { failure, generate, noise, picture, upload } from '../support/host.ts';
import { sweep } from '../support/sweep.ts';

const slope = defineOp({
  name: 'slope',
  params: { amount: { type: 'f32', default: 1 }, down: { type: 'i32', default: 0 } },
  wgsl: `fn pixel(color: vec4f, at: vec2i) -> vec4f {
    return color * params.amount + f32(at.x - at.y * params.down);
  }`,
});

sweep(slope, {
  cases: [{ amount: 0.5, down: 2 }],
  input: (shape) => noise(shape, 1, shape.depth === 'i32' ? [-1e6, 1e6] : undefined),
  reference: (input) =>
    generate(input, (x, y, c) =>
      saturate(input.data[(y * input.width + x) * input.channels + c] / 2 + x - 2 * y, input.depth),
    ),
});

const pixel = () => upload(picture([[[10, 20, 200, 40]]]));

it('uses defaults, saturates and carries alpha', async () => {
  expect([...(await read(slope(pixel())))]).toEqual([10, 20, 200, 40]);
  expect([...(await read(slope(pixel(), { amount: 2 })))]).toEqual([20, 40, 255, 40]);
  expect(() => slope(pixel(), { down: 0.5 })).toThrow(failure('argument', /^slope: down/));
});

it('passes flags, pairs and per-channel values', async () => {
  const op = defineOp({
    name: 'mixed',
    params: { on: { type: 'bool' }, pair: { type: 'pair' }, tint: { type: 'perChannel' } },
    wgsl: 'fn pixel(c: vec4f, at: vec2i) -> vec4f { return params.tint + params.pair.y * f32(params.on); }',
  });
  expect([...(await read(op(pixel(), { on: true, pair: [1, 2], tint: [3, 4, 5] })))]).toEqual([5, 6, 7, 40]);
});

it('fuses twice in one chain, with helpers, structs and comments', async () => {
  const op = defineOp({
    name: 'line',
    params: { gain: { type: 'f32' } },
    wgsl: `// fn pixel and struct Fake { are only words here
      struct Line { gain: f32, lift: f32 }
      const lift = 1.5; /* const gain = params.missing;
      */
      fn gain(line: Line, color: vec4f) -> vec4f { return color * line.gain + line.lift; }
      fn pixel(color: vec4f, at: vec2i) -> vec4f { return gain(Line(params.gain, lift), color); }`,
  });
  const first = () => op(pixel(), { gain: 0.5 });
  const fused = op(first(), { gain: 3 });
  expect(explain(fused)).toHaveLength(1);
  expect([...(await read(fused))]).toEqual([20, 38, 255, 40]);
  expect(await read(op(keep(first()), { gain: 3 }))).toEqual(await read(fused));
});

it('names the op and the line of a compile error', async () => {
  const wgsl = '/* two\nlines */ fn pixel(color: vec4f, at: vec2i) -> vec4f {\n  return colour;\n}';
  const broken = defineOp({ name: 'broken', wgsl });
  await expect(read(slope(broken(pixel())))).rejects.toThrow(failure('compile', /broken:3: .*colour/));
});
